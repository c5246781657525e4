// The lines in context are one stop for the Tab key, and the arrow keys move among them.
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };
const fellows = line => [...line.closest(".lines").querySelectorAll("a.line")];

addEventListener("keydown", event => {
  if (!event.target.matches?.("a.line") || !(event.key in STEPS)) return;
  event.preventDefault();
  const lines = fellows(event.target);
  lines[Math.max(0, Math.min(lines.indexOf(event.target) + STEPS[event.key], lines.length - 1))].focus();
});

addEventListener("focusin", ({ target }) => {
  if (!target.matches?.("a.line")) return;
  fellows(target).find(line => line.tabIndex === 0).tabIndex = -1;
  target.tabIndex = 0;
});

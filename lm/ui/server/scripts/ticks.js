// A tick changes the answer and the chart above its table. They keep their height until something else is clicked,
// or the table would slide away under the pointer.
const reviewed = () => document.querySelector(".st-key-reviewed");
const release = () => reviewed()?.removeAttribute("style");

addEventListener("pointerdown", ({ target }) => {
  const above = target.closest?.(".st-key-editor") && reviewed();
  if (above) above.style.minHeight = above.style.maxHeight = `${above.getBoundingClientRect().height}px`;
}, true);

addEventListener("click", ({ target }) => target.closest?.(".st-key-editor") || release(), true);
addEventListener("resize", release);

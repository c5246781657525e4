// Streamlit sends a text area only when it is left. So what is being typed is kept in the tab, and put back after a
// reload. A report's notes are also sent at each pause, since the tab may be closed instead.
const PAUSE = 300;
const view = () => location.pathname + location.search;
const namesakes = label => [...document.querySelectorAll(".stTextArea textarea")].filter(box => box.ariaLabel === label);
const send = box => box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true }));
let timer;
const unsent = JSON.parse(sessionStorage.getItem("typing"));

addEventListener("input", ({ target: box }) => {
  if (!box.matches(".stTextArea textarea")) return;
  clearTimeout(timer);
  if (box.closest("[class*=st-key-note]")) timer = setTimeout(send, PAUSE, box);
}, true);

addEventListener("pagehide", () => {
  const box = document.activeElement;
  if (!box?.matches(".stTextArea textarea")) return;
  const place = namesakes(box.ariaLabel).indexOf(box);
  sessionStorage.setItem("typing", JSON.stringify({ view: view(), label: box.ariaLabel, place, text: box.value }));
});

sessionStorage.removeItem("typing");
const restoring = setInterval(() => {
  if (unsent?.view !== view()) return clearInterval(restoring);
  const box = isIdle() && namesakes(unsent.label)[unsent.place];
  if (!box) return;
  clearInterval(restoring);
  if (box.value === unsent.text) return;
  box.focus();
  // React takes a value only from the element's own setter.
  Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value").set.call(box, unsent.text);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  setTimeout(send, 0, box);
}, 100);

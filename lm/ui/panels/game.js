// Streamlit calls this again on every rerun, so each board is set up only once for a passage.
const passages = new WeakMap();

export default function ({ data, parentElement, setStateValue }) {
  if (passages.get(parentElement) === data.passage) return;
  passages.set(parentElement, data.passage);
  const find = (selector) => parentElement.querySelector(selector);
  const make = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const named = (letter) => (letter === " " ? "space" : letter);
  const letters = [...data.passage];
  const guesses = [];
  const tried = new Set();

  const cells = letters.map(() => make("span", "", "letter"));
  const keys = new Map([...data.alphabet].map((letter) => [letter, make("button", named(letter))]));
  find(".letters").replaceChildren(...cells);
  find(".keys").replaceChildren(...keys.values());

  function draw(news) {
    const over = guesses.length === letters.length;
    cells.forEach((cell, place) => cell.classList.toggle("next", place === guesses.length));
    keys.forEach((key, letter) => (key.disabled = over || tried.has(letter)));
    find(".stop").disabled = over || !guesses.length;
    find(".letters").ariaLabel = `The passage so far: ${letters.slice(0, guesses.length).join("")}`;
    const totals = `You: ${sum(guesses) + tried.size} guesses. The model: ${sum(data.model.slice(0, guesses.length))}.`;
    find(".status").textContent = `${over ? "Finished!" : news} ${totals}`;
  }

  function guess(letter) {
    const place = guesses.length;
    if (place === letters.length || !keys.has(letter) || tried.has(letter)) return;
    tried.add(letter);
    if (letter !== letters[place]) return draw(`Not ${named(letter)}.`);
    guesses.push(tried.size);
    tried.clear();
    cells[place].append(make("b", letter), make("span", guesses[place]), make("i", data.model[place]));
    draw(`Yes, ${named(letter)}.`);
    if (guesses.length === letters.length) setStateValue("guesses", [...guesses]);
  }

  const input = find("input");
  input.oninput = input.oncompositionend = (event) => {
    if (event.isComposing) return;
    [...input.value.normalize().toLowerCase()].forEach(guess);
    input.value = "";
  };
  keys.forEach((key, letter) => (key.onclick = () => guess(letter)));
  find(".stop").onclick = () => setStateValue("guesses", [...guesses]);
  draw("What is the first letter?");
  input.focus({ preventScroll: true });
}

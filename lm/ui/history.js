// Streamlit changes page in two steps: first the settings, then the path. Make them one, so that Back undoes both.
if (!window.corpuscopeHistory) {
  window.corpuscopeHistory = true;
  const push = history.pushState.bind(history);
  let halfway = false;
  for (const kind of ["pointerdown", "keydown", "popstate"]) addEventListener(kind, () => (halfway = false), true);
  history.pushState = (state, title, address) => {
    const samePage = new URL(address, location.href).pathname === location.pathname;
    if (halfway) history.replaceState(state, title, address);
    else push(state, title, address);
    halfway = samePage;
  };
}

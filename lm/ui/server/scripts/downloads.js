// A file is fetched by the page, so that it can show how far the server has come, stop it, and say what went wrong.
const fetching = new Set();

async function fetchFile({ href, download: name }) {
  const stopper = new AbortController();
  let notice;
  const watching = setInterval(async () => {
    notice ??= notify("", "Stop", () => stopper.abort());
    const share = await fetch(`${href}?progress`).then(answer => answer.json()).catch(() => null);
    notice.text.textContent = `Making ${name}${share === null ? "…" : `: ${Math.round(100 * share)}%`}`;
  }, 400);
  try {
    const answer = await fetch(href, { signal: stopper.signal });
    if (!answer.ok) return notify(await answer.text());
    const address = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href: address, download: name }).click();
    setTimeout(URL.revokeObjectURL, 60000, address);
  } catch {
    if (!stopper.signal.aborted) notify(`${name} was not downloaded, because Corpuscope cannot be reached. Is it running?`);
  } finally {
    clearInterval(watching);
    notice?.box.remove();
  }
}

addEventListener("click", event => {
  const link = event.target.closest?.("a.download");
  if (!link) return;
  event.preventDefault();
  const file = `${location.href} ${link.download}`;
  if (fetching.has(file)) return;
  fetching.add(file);
  fetchFile(link).finally(() => fetching.delete(file));
});

// Draws the page from the state, and connects links, keys and the browser's history to it.
const root = document.documentElement;
const views = [...document.querySelectorAll("section[data-view]")];
const reportTitle = document.title;

function draw() {
  const shown = views.find((view) => view.dataset.view === state.view) ?? views[0];
  for (const view of views) view.hidden = view !== shown;
  for (const tab of document.querySelectorAll("nav a")) {
    const isShown = tab.dataset.view === shown.dataset.view;
    tab.href = addressOf({ ...state, view: tab.dataset.view });
    tab.ariaCurrent = isShown ? "page" : null;
  }
  document.title = shown === views[0] ? reportTitle : `${shown.querySelector("h1").textContent} · ${reportTitle}`;
  root.dataset.theme = state.theme;
  drawSummary();
  if (state.view === "transcripts") drawTranscripts();
  else player?.pause();
}

function showStart() {
  if (state.view === "transcripts" && revealCurrent()) return;
  views.find((view) => !view.hidden).querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// A link names a whole view. Only the reader's way of looking at it carries over.
function followLink(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.scrollTo) return $(link.dataset.scrollTo).scrollIntoView();
  const { theme, steps, toggled } = state;
  go({ ...stateOf(link.getAttribute("href")), theme, steps, toggled });
  showStart();
  if (link.dataset.thenScrollTo) $(link.dataset.thenScrollTo).scrollIntoView();
}

function onKey(event) {
  const isTyping = event.target.matches('input:not([type="checkbox"], [type="radio"]), select');
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") {
    event.preventDefault();
    go({ view: "transcripts" });
    fields.search.focus();
  }
  if (state.view === "transcripts" && event.key === "n") step(1);
  if (state.view === "transcripts" && event.key === "p") step(-1);
}

// The browser restores the scroll position of an address that it has shown before.
function readAddress() {
  state = stateOf(location.hash);
  if (history.state?.visited) return draw();
  go({}, { replace: true });
  if (state.view === "transcripts") revealCurrent();
}

$("theme").onclick = () => {
  const isDark = state.theme ? state.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  go({ theme: isDark ? "light" : "dark" }, { replace: true });
};
document.addEventListener("click", followLink);
document.addEventListener("keydown", onKey);
addEventListener("popstate", readAddress);
root.classList.add("scripted");
setUpSummary();
setUpTranscripts();
readAddress();

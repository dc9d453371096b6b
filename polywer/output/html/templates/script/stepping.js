// The current fault: next and previous, across pages, and the bar that describes it.
const markOf = (fault) => $("rows").querySelector(`.version p [data-faults~="${fault.id}"]`);

// The first one that a mark stands for, or better the one that the filter asks for.
function faultOf(node) {
  const faults = node.dataset.faults.split(" ").map((id) => lookUp(id).fault);
  return faults.find((fault) => selection().stops.includes(fault)) ?? faults[0];
}

// Where the current place lies among the stops: on one, or half a step before the next.
function position() {
  const { rows, stops } = selection();
  const { passage, fault } = lookUp(state.at);
  if (stops.includes(fault)) return stops.indexOf(fault);
  const here = currentRows().find((row) => row.passage === passage) ?? currentRows()[0];
  return rows.slice(0, rows.indexOf(here)).flatMap(stopsOf).length - 0.5;
}

const neighbour = (by) => selection().stops[by > 0 ? Math.floor(position() + 1) : Math.ceil(position() - 1)];

function step(by) {
  const fault = neighbour(by);
  if (!fault) return;
  go({ at: fault.id, page: "" }, { replace: true });
  revealCurrent();
  if (isPlaying()) play(fault.version.passage, fault);
}

// False if there is no current place on this page.
function revealCurrent() {
  const { passage, fault } = lookUp(state.at);
  const node = (fault && markOf(fault)) || (passage && $(detailsId(passage.id)));
  node?.focus({ preventScroll: true });
  node?.scrollIntoView({ block: fault ? "center" : "start" });
  return Boolean(node);
}

// Shows the reference's words behind a fault.
function highlightCounterpart(name, fault) {
  const [start, end] = fault?.spans[REFERENCE] ?? [];
  if (!(start < end && markOf(fault))) return highlight(name, []);
  const slice = slicer(fault.version.passage.reference);
  const text = markOf(fault).closest("li").querySelector(".reference p");
  highlight(name, [textRange(text, slice(0, start).length, slice(0, end).length)]);
}

function drawCurrent() {
  const { stops } = selection();
  const { fault } = lookUp(state.at);
  const mark = fault && markOf(fault);
  $("rows").querySelector(".current")?.classList.remove("current");
  mark?.classList.add("current");
  highlightCounterpart("current", fault);
  const number = stops.includes(fault) ? `${figure(stops.indexOf(fault) + 1)} of ${figure(stops.length)} · ` : "";
  $("current").textContent = mark ? number + describe(fault) : "";
  $("previous-error").disabled = !neighbour(-1);
  $("next-error").disabled = !neighbour(1);
  $("play-error").hidden = !(mark && fault.version.passage.audio);
}

function playCurrent() {
  const { passage, fault } = lookUp(state.at);
  if (passage) play(passage, fault);
}

function setUpStepping() {
  const list = $("rows");
  const choose = (node) => go({ at: faultOf(node).id, page: "" }, { replace: true });
  list.addEventListener("focusin", ({ target }) => {
    if (target.dataset.faults && !target.dataset.faults.split(" ").includes(state.at)) choose(target);
  });
  list.addEventListener("click", ({ target }) => {
    if (target.dataset.play) play(passages[target.dataset.play]);
    if (!target.dataset.faults) return;
    choose(target);
    playCurrent();
  });
  list.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.dataset.faults && playCurrent());
  list.addEventListener("mouseover", ({ target }) => highlightCounterpart("pointed", target.dataset.faults && faultOf(target) || null));
  $("previous-error").onclick = () => step(-1);
  $("next-error").onclick = () => step(1);
  $("play-error").onclick = playCurrent;
}

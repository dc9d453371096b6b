// The transcripts view: its filters, its pager and its list.
const MOST_PRINTED = 1000;
const fields = $("filters").elements;

function addOptions(select, values) {
  for (const value of values) select.add(new Option(visible(value), value));
  shortenOptions(select);
  select.closest("label").hidden = values.length < 2;
}

const sortedValues = (valueOf) =>
  unique(passages.map(valueOf)).filter((value) => value).sort(new Intl.Collator("en", { numeric: true }).compare);

// Filters that only links set, each with its words and the keys that it takes away.
function linkedFilters() {
  const { id, said, heard, term, rates } = state;
  const [low, high] = rates.split("-");
  const range = [low && `over ${low}%`, high && `up to ${high}%`].filter((end) => end).join(" and ");
  return [
    id && [`Transcript ${quoted(id)}`, { id: "" }],
    (said || heard) && [`${quoted(said)} recognized as ${quoted(heard)}`, { said: "", heard: "" }],
    term && [`Changes to ${quoted(term)}`, { term: "" }],
    rates && [high === "0" ? "No errors" : `Error rate ${range}`, { rates: "" }],
  ].filter((filter) => filter);
}

function drawFilters() {
  for (const field of fields) {
    if (field.name in state && field.value !== state[field.name]) field.value = state[field.name];
  }
  const remover = ([text, cleared]) =>
    element("button", { type: "button", className: "chip", title: "Remove this filter", onclick: () => filterBy(cleared) }, `${text} ✕`);
  $("linked").replaceChildren(...linkedFilters().map(remover));
  $("clear").hidden = Object.keys(FILTERS).every((key) => state[key] === FILTERS[key]);
  $("name-steps").checked = state.steps !== "";
  $("rows").classList.toggle("named", state.steps !== "");
}

function drawPager() {
  const { rows, pages } = selection();
  const page = currentPage();
  const all = counted(passages.length, "passage");
  $("count").textContent = rows.length === passages.length ? all : `${figure(rows.length)} of ${all}`;
  $("nothing").hidden = rows.length > 0;
  Object.assign($("page"), { value: page, max: pages });
  $("pages").textContent = `of ${figure(pages)}`;
  $("pager").hidden = pages === 1;
  $("previous-page").disabled = page === 1;
  $("next-page").disabled = page === pages;
  $("read-on").hidden = page === pages;
}

let drawnKey = null;

// The list is left alone while only the current fault changes, so that the focus stays in it.
function drawRows(rows, key) {
  if (key === drawnKey) return;
  drawnKey = key;
  $("rows").replaceChildren(...rows.map(rowElement));
  highlightMatches($("rows"), searchPattern(state.search));
  const total = selection().rows.length;
  $("printed").textContent = rows.length < total
    ? `Only ${figure(rows.length)} of these ${figure(total)} passages are printed. Narrow the filters to print the others.`
    : "";
}

function drawTranscripts() {
  drawFilters();
  drawPager();
  drawRows(currentRows(), JSON.stringify([selection().key, currentPage(), state.toggled]));
  drawCurrent();
}

function turnTo(page) {
  const last = selection().pages;
  go({ page: page > 1 ? String(Math.min(Math.floor(page), last)) : "", at: "" });
  if ($("rows").getBoundingClientRect().top < $("toolbar").offsetHeight) $("rows").scrollIntoView();
}

function setUpFilters() {
  addOptions(fields.system, systems);
  addOptions(fields.recording, sortedValues((passage) => passage.recording));
  data.columns.forEach((column, at) => {
    const select = element("select", { name: labelKey(column) }, new Option("All", ""));
    fields.show.closest("label").before(element("label", {}, column[0].toUpperCase() + column.slice(1), select));
    addOptions(select, sortedValues((passage) => passage.labels[at]));
  });
  // One search is one step for Back, however many letters it has.
  let typedInto = null;
  $("filters").oninput = ({ target }) => {
    filterBy({ [target.name]: target.value }, { replace: target === fields.search && typedInto === state });
    typedInto = target === fields.search ? state : null;
  };
  $("filters").onsubmit = (event) => event.preventDefault();
  $("clear").onclick = () => {
    filterBy(FILTERS);
    fields.search.focus();
  };
  $("name-steps").onchange = ({ target }) => go({ steps: target.checked ? "named" : "" }, { replace: true });
}

function setUpTranscripts() {
  setUpFilters();
  setUpStepping();
  $("previous-page").onclick = () => turnTo(currentPage() - 1);
  $("next-page").onclick = () => turnTo(currentPage() + 1);
  $("page").onchange = () => turnTo($("page").value);
  $("read-on").onclick = () => {
    turnTo(currentPage() + 1);
    $("rows").firstChild.focus({ preventScroll: true });
  };
  $("rows").addEventListener("click", ({ target }) => {
    if (!target.dataset.details) return;
    const id = detailsId(target.dataset.details);
    toggle(id);
    $(id).querySelector(".more").focus({ preventScroll: true });
  });
  addEventListener("beforeprint", () => {
    if (state.view === "transcripts") drawRows(selection().rows.slice(0, MOST_PRINTED), "printed");
  });
  addEventListener("afterprint", draw);
}

"use strict";
// Only one page of rows is ever in the document. Users' text enters it as text nodes alone.
const PAGE_SIZE = 50;
const KINDS = { S: "substituted", D: "deleted", I: "inserted" };
const $ = (id) => document.getElementById(id);
const root = document.documentElement;
const form = $("filters");
const fields = form.elements;
const data = JSON.parse($("data").textContent);

// transcripts.py writes the fields in this order.
const rows = data.rows.map(
  ([result, name, place, reference, hypothesis, S, D, I, length, errors, forgiven, findings, suspects, labels]) => ({
    result: data.results[result],
    texts: [data.references[reference], hypothesis],
    wrong: S + D + I,
    rate: (S + D + I) / (length || 1),
    name, place, S, D, I, length, errors, forgiven, findings, suspects, labels,
  }),
);
const systems = [...new Set(data.results.map((result) => result.system))];
let shown = rows;
let page = 0;
let pattern = null;
let exactName = null;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child));
  return made;
}

const figure = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

// Controls would be invisible, or would reorder the text. Each gets one visible stand-in.
const visible = (text) =>
  text.replace(/[\0-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, "\ufffd");

// Offsets count code points, where a string's own methods count UTF-16 units.
function slicer(text) {
  const points = /[\ud800-\udfff]/.test(text) ? Array.from(text) : null;
  return (start, end) => visible(points ? points.slice(start, end).join("") : text.slice(start, end));
}

// A row's errors and forgiven differences, in the order of the texts.
function differences(row) {
  const parse = (isError) => ([kind, a, b, c, d, ...scored]) => ({
    isError, kind, scored, spans: [[a, b], [c, d]],
  });
  const all = [...row.errors.map(parse(true)), ...row.forgiven.map(parse(false))];
  return all.sort((x, y) => x.spans[0][0] - y.spans[0][0] || x.spans[1][0] - y.spans[1][0]);
}

// A word that lacks one letter has text on both sides, and must not look as if all of it had gone.
const isPartial = ({ kind, spans }) => kind !== "S" && spans.every(([start, end]) => start < end);

function verdict(mark) {
  const { isError, kind, scored } = mark;
  if (!isError) return `forgiven by ${kind}`;
  const [one, other] = scored.map((text) => (text ? `“\u2068${visible(text)}\u2069”` : "nothing"));
  return (isPartial(mark) ? "partly " : "") + KINDS[kind] + (scored.length ? `, scored as ${one} →\u200e ${other}` : "");
}

// The direction of most letters. dir="auto" goes by the first, which may be a Latin name.
function direction(row) {
  const text = row.texts.join("");
  const count = (letters) => text.match(letters)?.length ?? 0;
  const backwards = count(/(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/gu);
  return backwards && 2 * backwards > count(/\p{L}/gu) ? "rtl" : "ltr";
}

function markedText(row, side, marks, dir) {
  const slice = slicer(row.texts[side]);
  const text = element("p", { lang: row.result.locale, dir });
  const errors = marks.filter((mark) => mark.isError).map((mark) => mark.spans[side]);
  const ordered = marks.map((mark, index) => ({ mark, index, span: mark.spans[side] }));
  ordered.sort((x, y) => x.span[0] - y.span[0] || x.span[1] - y.span[1]);
  let done = 0;
  for (const { mark, index, span: [start, end] } of ordered) {
    const covered = () => errors.some(([from, to]) => from < end && start < to);
    if (start < done || (!mark.isError && (start === end || covered()))) continue;
    let node;
    if (start === end) node = element("span", { className: `gap ${mark.kind}` });
    else if (mark.isError) node = element("mark", { className: isPartial(mark) ? "S" : mark.kind }, slice(start, end));
    else node = element("span", { className: "F" }, slice(start, end));
    node.title = verdict(mark) + (mark.isError ? "" : ` (${data.steps[mark.kind]})`);
    node.dataset.mark = index;
    if (!mark.isError) node.dataset.step = mark.kind;
    text.append(slice(done, start), node);
    done = end;
  }
  text.append(slice(done));
  text.normalize();
  return element("div", { className: "side", dir }, element("span", {}, ["Reference", "Hypothesis"][side]), text);
}

function differenceTable(row, marks) {
  const slices = row.texts.map(slicer);
  const written = (mark, side) =>
    element("td", { lang: row.result.locale }, element("bdi", {}, slices[side](...mark.spans[side]) || "–"));
  const headings = ["reference", "hypothesis", "outcome"].map((text) => element("th", { scope: "col" }, text));
  const lines = marks.map((mark) =>
    element("tr", { className: mark.isError ? "" : "quiet" },
      written(mark, 0), written(mark, 1), element("td", {}, verdict(mark))));
  for (const [metric, a, b, c, d, label] of row.findings) {
    const finding = { spans: [[a, b], [c, d]] };
    lines.push(element("tr", {}, written(finding, 0), written(finding, 1), element("td", {}, `${metric}: ${label}`)));
  }
  return element("table", { className: "plain differences" },
    element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}, ...lines));
}

function rowElement(row) {
  const marks = differences(row);
  const dir = direction(row);
  const fact = (text, className = "") => text && element("bdi", { className }, visible(text));
  const name = element("button", { type: "button", className: "name", title: "Show only this id" }, fact(row.name));
  name.onclick = () => lookUp(row.name, row.result.locale, "");
  const more = marks.length + row.findings.length && element("button", { type: "button", className: "more", ariaExpanded: "false" }, "Details");
  const errors = row.wrong ? counted(row.wrong, "error") : "no errors";
  const rate = row.wrong && row.length ? ` · ${(100 * row.rate).toFixed(1)}%` : "";
  const item = element("li", {},
    element("div", { className: "about" },
      row.name && name,
      systems.length > 1 && fact(row.result.system, "who"),
      fact(row.place),
      ...row.labels.map((label, at) => fact(label && `${data.columns[at]} ${label}`)),
      ...row.suspects.map((reason) => fact(`likely hallucination: ${reason}`, "suspect")),
      ...[...new Set(row.findings.map(([metric]) => metric))].map((metric) =>
        fact(`${metric}: ${figure(row.findings.filter(([each]) => each === metric).length)}`, "finding")),
      element("span", { className: "score" }, `${errors} in ${counted(row.length, row.result.unit)}${rate}`, more)),
    markedText(row, 0, marks, dir),
    markedText(row, 1, marks, dir));
  if (more) {
    more.onclick = () => {
      const table = item.querySelector("table");
      table ? table.remove() : item.append(differenceTable(row, marks));
      more.ariaExpanded = String(!table);
    };
  }
  return item;
}

// Ignores case, and lets vowel and tone marks that were not typed stand between the letters.
function searchPattern(query) {
  const source = (text) =>
    Array.from(text.replace(/\s+/g, " "), (each) =>
      each === " " ? "\\s+" : `${each.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&")}\\p{M}*`).join("");
  return new RegExp(["NFC", "NFD"].map((each) => source(query.normalize(each))).join("|"), "giu");
}

function highlightMatches() {
  if (!CSS.highlights) return;
  const found = new Highlight();
  for (const text of pattern ? $("rows").querySelectorAll(".side p") : []) {
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
    let node = walker.nextNode();
    let passed = 0;
    const place = (offset) => {
      while (offset > passed + node.length) [passed, node] = [passed + node.length, walker.nextNode()];
      return [node, offset - passed];
    };
    for (const match of text.textContent.matchAll(pattern)) {
      const range = new Range();
      range.setStart(...place(match.index));
      range.setEnd(...place(match.index + match[0].length));
      found.add(range);
    }
  }
  CSS.highlights.set("found", found);
}

function showPage(wanted) {
  const pages = Math.max(Math.ceil(shown.length / PAGE_SIZE), 1);
  page = Math.min(Math.max(Math.floor(wanted) || 0, 0), pages - 1);
  $("rows").replaceChildren(...shown.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(rowElement));
  Object.assign($("page"), { value: page + 1, max: pages });
  $("pages").textContent = `of ${figure(pages)}`;
  $("pager").hidden = pages === 1;
  $("previous").disabled = page === 0;
  $("next").disabled = page === pages - 1;
  highlightMatches();
}

function turnTo(wanted) {
  showPage(wanted);
  $("rows").focus({ preventScroll: true });
  $("rows").scrollIntoView();
}

function passes(show) {
  if (show.startsWith("step:")) return (row) => row.forgiven.some(([step]) => step === show.slice(5));
  if (show.startsWith("metric:")) return (row) => row.findings.some(([metric]) => metric === show.slice(7));
  const tests = {
    all: () => true,
    errors: (row) => row.wrong,
    correct: (row) => !row.wrong,
    suspects: (row) => row.suspects.length,
  };
  return tests[show] ?? ((row) => row[show]);
}

function applyFilters() {
  const query = fields.search.value.trim();
  const [locale, system] = [fields.locale.value, fields.system.value];
  const labels = data.columns.map((_, at) => fields[`column${at}`]?.value);
  const kept = passes(fields.show.value);
  pattern = query && query !== exactName ? searchPattern(query) : null;
  const matches = (row) =>
    pattern ? [row.name, row.place, ...row.texts].some((text) => text.search(pattern) >= 0) : row.name === query;
  shown = rows.filter((row) =>
    (!locale || row.result.locale === locale) &&
    (!system || row.result.system === system) &&
    labels.every((label, at) => !label || row.labels[at] === label) &&
    kept(row) &&
    (!query || matches(row)));
  const order = {
    rate: (x, y) => y.rate - x.rate || y.wrong - x.wrong,
    errors: (x, y) => y.wrong - x.wrong || y.rate - x.rate,
    length: (x, y) => y.length - x.length,
  }[fields.sort.value];
  if (order) shown.sort(order);
  const all = counted(rows.length, "passage");
  $("count").textContent = shown.length === rows.length ? all : `${figure(shown.length)} of ${all}`;
  $("clear").hidden = shown.length === rows.length;
  showPage(0);
}

// An id is matched whole, so that 1 does not bring 10 and 11. A recording's name is searched for.
function lookUp(name, locale, system) {
  for (const select of form.querySelectorAll("select")) select.selectedIndex = 0;
  exactName = rows.some((row) => row.name === name) ? name : null;
  fields.search.value = name;
  fields.locale.value = locale;
  fields.system.value = system;
  applyFilters();
  turnTo(0);
}

function setUpFilters() {
  for (const system of systems) fields.system.add(new Option(visible(system), system));
  data.columns.forEach((column, at) => {
    const labels = [...new Set(rows.map((row) => row.labels[at]))].filter((label) => label);
    if (labels.length < 2) return;
    const select = element("select", { name: `column${at}` }, new Option("All", ""));
    labels.sort(new Intl.Collator("en", { numeric: true }).compare);
    for (const label of labels) select.add(new Option(visible(label), label));
    $("sorting").before(element("label", {}, column[0].toUpperCase() + column.slice(1), select));
  });
  form.oninput = (event) => {
    if (event.target === fields.search) exactName = null;
    applyFilters();
  };
  form.onsubmit = (event) => event.preventDefault();
  form.onreset = () => {
    fields.search.focus({ preventScroll: true });
    setTimeout(applyFilters);
  };
  $("previous").onclick = () => turnTo(page - 1);
  $("next").onclick = () => turnTo(page + 1);
  $("page").onchange = () => showPage($("page").value - 1);
  $("name-steps").onchange = (event) => $("rows").classList.toggle("named", event.target.checked);
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === fields.search) return;
    event.preventDefault();
    fields.search.focus();
  };
  for (const link of document.querySelectorAll("a[data-search]")) {
    link.onclick = (event) => {
      event.preventDefault();
      lookUp(link.dataset.search, link.dataset.locale, link.dataset.system);
    };
  }
  // Pointing at a mark shows what answers to it in the other text.
  $("rows").onmouseover = $("rows").onmouseout = ({ type, target }) => {
    if (!target.dataset.mark) return;
    for (const mark of target.closest("li").querySelectorAll(`[data-mark="${target.dataset.mark}"]`)) {
      mark.classList.toggle("linked", type === "mouseover");
    }
  };
}

function setUpPanels() {
  const showOnly = (panels, chosen) => panels.forEach((panel, at) => (panel.hidden = at !== chosen));
  const languages = [...document.querySelectorAll(".language")];
  const tabs = [...document.querySelectorAll(".tabs input")];
  tabs.forEach((tab, at) => (tab.onchange = () => showOnly(languages, at)));
  showOnly(languages, Math.max(tabs.findIndex((tab) => tab.checked), 0));
  for (const select of document.querySelectorAll(".pick-system")) {
    select.onchange = () => showOnly(select.closest(".card").querySelectorAll(".system"), select.selectedIndex);
    select.onchange();
  }
  $("theme").onclick = () => {
    const now = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    root.dataset.theme = now === "dark" ? "light" : "dark";
  };
}

root.classList.add("scripted");
setUpPanels();
setUpFilters();
applyFilters();

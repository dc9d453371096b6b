// One row of the list: a passage's reference, and beneath it each system's version.
const MOST_TIMES = 12;
const MOST_NAMES = 2;

const fact = (text, className = "") => text && element("bdi", { className }, visible(text));

function button(className, text, dataset, properties = {}) {
  const made = element("button", { type: "button", className, ...properties }, text);
  Object.assign(made.dataset, dataset);
  return made;
}

function scoreOf({ errors, length, faults, results: [{ unit, countedBy }] }) {
  if (countedBy) return `${errors ? counted(errors, "error") : "no errors"} by ${countedBy.toUpperCase()}`;
  if (!errors) return faults.length ? `no ${unit} errors` : "no errors";
  if (!length) return `${counted(errors, unit)} added to an empty reference`;
  return `${counted(errors, "error")} in ${counted(length, unit)} · ${((100 * errors) / length).toFixed(1)}%`;
}

function chipsOf(version) {
  const labels = (kind) => version.flags.filter((flag) => flag.kind === kind).map((flag) => flag.label);
  const total = (kind) => labels(kind).reduce((sum, count) => sum + Number(count), 0);
  const metrics = version.faults.map((fault) => fault.metric).filter((metric) => metric && metric !== version.results[0].countedBy);
  return [
    ...labels("dropped").map((label) => fact(label, "chip bad")),
    ...labels("hallucination").map((label) => fact(`likely hallucination: ${label}`, "chip bad")),
    total("introduced") && fact(`${figure(total("introduced"))} introduced`, "chip bad"),
    total("fixed") && fact(`${figure(total("fixed"))} fixed`, "chip good"),
    ...unique(metrics).map((metric) => fact(`${metric}: ${figure(metrics.filter((each) => each === metric).length)}`, "chip")),
  ];
}

// They name the reference's words, so they stand once for all systems.
function suspectChips({ passage, lines }) {
  if (state.show !== "suspect") return [];
  const flags = lines.flatMap((line) => line.flags);
  const words = (flag) => quoted(slicer(passage.reference)(...flag.span));
  const texts = flags.map((flag) => `${flag.label} systems agree against ${flag.span[0] < flag.span[1] ? words(flag) : "a gap"}`);
  return unique(texts).map((text) => element("span", { className: "chip" }, text));
}

function textLine(passage, dir, className, labels, paragraph, ...after) {
  Object.assign(paragraph, { lang: passage.tag, dir });
  return element("div", { className: `line ${className}` },
    element("div", { className: "label" }, ...labels), element("div", { className: "text" }, paragraph, ...after));
}

// Each leads to its fault. Beneath several versions they would crowd the row.
function timesOf(line) {
  const inOrder = line.stops.filter((fault) => fault.time !== null).sort((x, y) => x.time - y.time);
  const timed = inOrder.filter((fault, at) => fault.time !== inOrder[at - 1]?.time);
  if (!timed.length) return null;
  const buttons = timed.slice(0, MOST_TIMES).map((fault) =>
    button("", clock(fault.time), { faults: fault.id }, { title: describe(fault), tabIndex: -1 }));
  return element("div", { className: "times" }, "Errors at", ...buttons, timed.length > MOST_TIMES && "…");
}

function versionLine(row, line, dir) {
  const isOnly = row.lines.length === 1;
  const names = systems.length > 1 ? line.results.map((result) => fact(result.system, "who")) : ["Recognized"];
  const isCrowd = names.length > MOST_NAMES;
  const chips = chipsOf(line.version).filter((chip) => chip);
  const score = !isOnly && element("span", { className: "score" }, scoreOf(line.version));
  return textLine(row.passage, dir, "version", [...(isCrowd ? [fact(`${names.length} systems`, "crowd")] : names), score],
    markedSide(line.version, HYPOTHESIS, { showsMissing: !isOnly }),
    isCrowd && element("div", { className: "names" }, ...names),
    chips.length && element("div", { className: "chips" }, ...chips),
    isOnly && timesOf(line));
}

function differenceTable({ passage, lines }) {
  const isTimed = lines.some((line) => line.version.faults.some((fault) => fault.time !== null));
  const cell = (text, lang = "") => element("td", { lang }, fact(text || "–"));
  const rows = lines.flatMap(({ version, results }) =>
    differencesOf(version).map((difference) =>
      element("tr", { className: difference.type === "forgiven" ? "quiet" : "" },
        lines.length > 1 && cell(results.map((result) => result.system).join(", ")),
        isTimed && cell(typeof difference.time === "number" && clock(difference.time)),
        ...writtenTexts(difference, version).map((text) => cell(text, passage.tag)),
        element("td", {}, outcome(difference)))));
  const headings = [lines.length > 1 && "system", isTimed && "time", "reference", "recognized", "outcome"];
  return element("table", { className: "plain differences" },
    element("thead", {}, element("tr", {}, ...headings.map((text) => text && element("th", { scope: "col" }, text)))),
    element("tbody", {}, ...rows));
}

function headingOf(row, isOpen) {
  const { passage, lines } = row;
  const alone = { ...DEFAULTS, view: "transcripts", language: state.language, at: String(passage.id) };
  const href = addressOf({ ...alone, ...(passage.recording ? { recording: passage.recording } : { id: passage.name }) });
  const title = passage.recording ? "Show this place in the whole recording" : "Show this transcript in every system";
  const hasDetails = lines.some(({ version }) => version.faults.length || version.forgiven.length);
  return element("div", { className: "about" },
    passage.name && element("a", { className: "name", href, title }, fact(passage.name)),
    fact(passage.time === null ? passage.place : `from ${passage.place}`, "place"),
    ...passage.labels.map((label, at) => fact(label && `${data.columns[at]} ${label}`)),
    passage.audio && button("play", "▶ Play", { play: passage.id }),
    ...suspectChips(row),
    element("span", { className: "score" }, lines.length === 1 && scoreOf(lines[0].version)),
    hasDetails && button("more", "Details", { details: passage.id }, { ariaExpanded: String(isOpen) }));
}

const detailsId = (passageId) => `passage-${passageId}`;

function rowElement(row) {
  const { passage, lines } = row;
  const versions = lines.map((line) => line.version);
  const dir = direction(passage.reference || versions[0].hypothesis);
  const reference = versions.length === 1 ? markedSide(versions[0], REFERENCE) : sharedReference(passage, versions);
  const isOpen = isToggled(detailsId(passage.id));
  return element("li", { id: detailsId(passage.id), tabIndex: -1 },
    headingOf(row, isOpen),
    textLine(passage, dir, "reference", ["Reference"], reference),
    ...lines.map((line) => versionLine(row, line, dir)),
    isOpen && differenceTable(row));
}

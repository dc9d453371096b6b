// A text with its differences marked, and a difference in words.
const KINDS = { S: "misheard", D: "left out", I: "added" };

// A word that lacks one letter has text on both sides, and must not look as if all of it had gone.
const isPartial = ({ kind, spans }) => kind !== "S" && spans.every(([start, end]) => start < end);

// What each side says there.
function writtenTexts(difference, version) {
  const texts = [version.passage.reference, version.hypothesis];
  return difference.texts ?? texts.map((text, side) => slicer(text)(...difference.spans[side]));
}

function outcome(difference) {
  const { type, kind, scored } = difference;
  if (type === "forgiven") return `forgiven by ${difference.step}`;
  if (type === "finding") return `${difference.metric}: ${visible(difference.label)}`;
  const what = isPartial(difference) ? `partly ${KINDS[kind]}` : KINDS[kind];
  return scored.length ? `${what}, scored as ${scored.map(quoted).join(" → ")}` : what;
}

function describe(fault) {
  const shortened = (text) => (text.length > 80 ? `${slicer(text)(0, 60)}…` : text);
  const texts = writtenTexts(fault, fault.version).filter((text) => text);
  const words = unique(texts).map((text) => quoted(shortened(text))).join(" → ");
  return [fault.time !== null && clock(fault.time), `${words} ${outcome(fault)}`].filter((part) => part).join(" · ");
}

const differencesOf = (version) => [...version.faults, ...version.forgiven.map(readForgiven)].sort(inTextOrder);

// `missing` is shown in the place of words that were left out, where the reference is not marked.
function markNode(difference, text, missing) {
  if (difference.type === "forgiven") {
    const node = element("span", { className: "F", title: `${outcome(difference)} (${data.steps[difference.step]})` }, text);
    node.dataset.step = difference.step;
    return node;
  }
  const kind = difference.type === "finding" ? "M" : isPartial(difference) ? "S" : difference.kind;
  const title = describe(difference);
  if (text) return element("mark", { className: kind, title }, text);
  const gap = element("span", { className: `gap ${kind}`, title, role: "img", ariaLabel: title });
  if (missing && kind === "D") gap.dataset.missing = missing;
  return gap;
}

// Marks cannot overlap. Errors come first, and a finding within one shares its mark.
function placeMarks(differences, side) {
  const placed = [];
  for (const type of ["error", "finding", "forgiven"]) {
    for (const difference of differences.filter((each) => each.type === type)) {
      const span = difference.spans[side];
      const covers = ([start, end]) => (start < span[1] && span[0] < end) || (start === span[0] && end === span[1]);
      const host = placed.find((each) => covers(each.span));
      if (type === "forgiven" && (host || span[0] === span[1])) continue;
      if (host) host.differences.push(difference);
      else placed.push({ span, differences: [difference] });
    }
  }
  return placed.sort((x, y) => x.span[0] - y.span[0] || x.span[1] - y.span[1]);
}

// `marks` are in order and apart. `nodeOf` makes the element for one of them from its text.
function markedText(text, marks, nodeOf) {
  const slice = slicer(text);
  const paragraph = element("p", {});
  let done = 0;
  for (const mark of marks) {
    paragraph.append(slice(done, mark.span[0]), nodeOf(mark, slice(...mark.span)));
    done = mark.span[1];
  }
  paragraph.append(slice(done));
  paragraph.normalize();
  return paragraph;
}

// One side of a version. A fault's mark names it in data-faults, and takes the focus in the system's text.
function markedSide(version, side, { showsMissing = false } = {}) {
  const text = side === REFERENCE ? version.passage.reference : version.hypothesis;
  return markedText(text, placeMarks(differencesOf(version), side), ({ differences }, words) => {
    const [first] = differences;
    const node = markNode(first, words, showsMissing && !words && writtenTexts(first, version)[REFERENCE]);
    if (first.type !== "forgiven") node.dataset.faults = differences.map((fault) => fault.id).join(" ");
    if (first.type !== "forgiven" && side === HYPOTHESIS) node.tabIndex = 0;
    return node;
  });
}

// Above several versions, the reference only shows where any of them went wrong.
function sharedReference(passage, versions) {
  const faults = versions.flatMap((version) => version.faults);
  const spans = faults.map((fault) => fault.spans[REFERENCE]).filter(([start, end]) => start < end);
  const marks = [];
  for (const [start, end] of spans.sort((x, y) => x[0] - y[0])) {
    const last = marks.at(-1)?.span;
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else marks.push({ span: [start, end] });
  }
  return markedText(passage.reference, marks, (_, words) => element("span", { className: "missed" }, words));
}

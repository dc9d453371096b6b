// Small helpers for text and elements. Users' text enters the document only as text nodes.
const $ = (id) => document.getElementById(id);

// Children that are empty or false are left out.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child));
  return made;
}

const figure = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const unique = (values) => [...new Set(values)];

// Control characters would be invisible, or would reorder the text.
const visible = (text) =>
  text.replace(/[\0-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, "\ufffd");

// Isolated, so that right-to-left words keep their place in an English sentence.
const quoted = (text) => (text ? `“\u2068${visible(text)}\u2069”` : "nothing");

// Offsets count code points, where a string's own methods count UTF-16 units.
function slicer(text) {
  const points = /[\ud800-\udfff]/.test(text) ? Array.from(text) : null;
  return (start, end) => visible(points ? points.slice(start, end).join("") : text.slice(start, end));
}

// A menu cuts a long name off at its end, which is where names tend to differ. So the start that
// all its long names share is left out.
function shortenOptions(select) {
  const long = [...select.options].filter((option) => option.text.length > 24);
  if (long.length < 2) return;
  const parts = long.map((option) => option.text.split(/(?<=[-_/ .])/));
  const shared = parts[0].findIndex((part, at) => parts.some((each) => each[at] !== part || each.length === at + 1));
  if (shared > 0) long.forEach((option, at) => (option.label = `…${parts[at].slice(shared).join("")}`));
}

// Such as 2:05.3 or 1:02:05.3.
function clock(seconds) {
  const tenths = Math.round(Math.abs(seconds) * 10);
  const [hours, minutes] = [Math.floor(tenths / 36000), Math.floor(tenths / 600) % 60];
  const start = hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes;
  return `${seconds < 0 ? "-" : ""}${start}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

// The direction of most letters. dir="auto" goes by the first, which may be a Latin name.
function direction(text) {
  const count = (letters) => text.match(letters)?.length ?? 0;
  const backwards = count(/(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/gu);
  return backwards && 2 * backwards > count(/\p{L}/gu) ? "rtl" : "ltr";
}

// The part of an element's text between two UTF-16 offsets.
function textRange(container, start, end) {
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
  let [node, passed] = [walker.nextNode(), 0];
  const place = (offset) => {
    while (offset > passed + node.length) [passed, node] = [passed + node.length, walker.nextNode()];
    return [node, offset - passed];
  };
  const range = new Range();
  range.setStart(...place(start));
  range.setEnd(...place(end));
  return range;
}

// Paints ranges as ::highlight(name) says, without changing the document.
function highlight(name, ranges) {
  if (!CSS.highlights) return;
  const painted = new Highlight();
  for (const range of ranges) painted.add(range);
  CSS.highlights.set(name, painted);
}

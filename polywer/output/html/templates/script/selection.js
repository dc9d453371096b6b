// Which passages the state asks for. A row is a passage with its lines, and a line is a version
// with the results that it is shown for, and the faults that "next error" stops at.
const CHANGES = { fixed: ["fixed"], introduced: ["introduced"], changes: ["fixed", "introduced", "changed"] };
const FLAGS = { hallucination: ["hallucination"], dropped: ["dropped"], suspect: ["suspect"], ...CHANGES };

const showsChanges = () => state.show in CHANGES || state.term !== "";

const flaggedBy = (flags) => (fault) => flags.some((flag) => meets(flag.span, fault.spans[flag.side]));

// The flags that the state asks for, or null if it asks for none.
function wantedFlags(version) {
  if (!(state.show in FLAGS) && !state.term) return null;
  const kinds = FLAGS[state.show] ?? CHANGES.changes;
  return version.flags.filter((flag) => kinds.includes(flag.kind) && (!state.term || flag.terms.includes(state.term)));
}

// Tests that a fault must pass. Without any, the state asks for no faults in particular.
function faultTests() {
  const { show, said, heard } = state;
  const tests = [];
  if (show === "errors") tests.push(() => true);
  if (["S", "D", "I"].includes(show)) tests.push((fault) => fault.kind === show);
  if (show.startsWith("metric:")) tests.push((fault) => `metric:${fault.metric}` === show);
  if (said || heard) tests.push((fault) => fault.keys.some(([one, other]) => one === said && other === heard));
  return tests;
}

function versionTests() {
  const { show, rates, search } = state;
  const tests = [];
  if (show === "correct") tests.push((version) => !version.errors && !version.faults.length);
  if (show.startsWith("step:")) tests.push((version) => version.forgiven.some(([step]) => `step:${step}` === show));
  if (rates) {
    const [low, high] = rates.split("-").map((end) => (end ? end / 100 : null));
    const isInside = (rate) => rate > (low ?? -Infinity) && rate <= (high ?? Infinity);
    tests.push((version) => isInside(version.errors / (version.length || 1)));
  }
  const pattern = searchPattern(search);
  if (pattern) {
    tests.push(({ passage, hypothesis }) =>
      passage.name === search.trim() || hypothesis.search(pattern) >= 0 || passage.reference.search(pattern) >= 0);
  }
  return tests;
}

function isWanted(passage) {
  const { language, recording, id } = state;
  return (
    (!language || passage.language === language) &&
    (!recording || passage.recording === recording) &&
    (!id || passage.name === id || passage.recording === id) &&
    data.columns.every((column, at) => ["", passage.labels[at]].includes(state[labelKey(column)]))
  );
}

// Null if the version is not wanted.
function lineOf(version, tests) {
  const results = version.results.filter((result) => !state.system || result.system === state.system);
  if (!results.length || !tests.version.every((test) => test(version))) return null;
  let stops = version.faults.filter((fault) => tests.fault.every((test) => test(fault)));
  if (tests.fault.length && !stops.length) return null;
  const flags = wantedFlags(version);
  if (flags) stops = stops.filter(flaggedBy(flags));
  return flags?.length === 0 ? null : { version, results, stops, flags };
}

// What was fixed can only be seen in the baseline's version.
function baselineLine(passage, lines) {
  const isBaseline = (result) => result.system === data.baseline;
  const version = passage.versions.find((each) => each.results.some(isBaseline));
  const fixed = lines.flatMap((line) => line.flags).filter((flag) => flag.kind === "fixed");
  return { version, results: version.results.filter(isBaseline), stops: version.faults.filter(flaggedBy(fixed)) };
}

function rowOf(passage, lines) {
  const total = (count) => lines.reduce((sum, line) => sum + line.results.length * count(line.version), 0);
  const [errors, length] = [total((version) => version.errors), total((version) => version.length)];
  return {
    passage,
    lines: showsChanges() ? [baselineLine(passage, lines), ...lines] : lines,
    rate: errors / (length || 1),
    errors,
    length: lines[0].version.length,
  };
}

const ORDERS = {
  input: () => 0,
  rate: (x, y) => y.rate - x.rate || y.errors - x.errors,
  errors: (x, y) => y.errors - x.errors || y.rate - x.rate,
  length: (x, y) => y.length - x.length,
};

function select() {
  const tests = { fault: faultTests(), version: versionTests() };
  const rows = [];
  for (const passage of passages.filter(isWanted)) {
    const lines = passage.versions.map((version) => lineOf(version, tests)).filter((line) => line);
    if (lines.length) rows.push(rowOf(passage, lines));
  }
  rows.sort(ORDERS[state.sort]);
  const pageSize = systems.length > 1 && !state.system ? 20 : 50;
  return { rows, stops: rows.flatMap(stopsOf), pageSize, pages: Math.ceil(rows.length / pageSize) || 1 };
}

const stopsOf = (row) => row.lines.flatMap((line) => line.stops);

let selected = { key: null };

// The rows for the current state. They are worked out again only when a filter has changed.
function selection() {
  const key = JSON.stringify([...Object.keys(FILTERS), "sort"].map((name) => state[name]));
  if (key !== selected.key) selected = { key, ...select() };
  return selected;
}

// From 1. The current passage decides, if it is in the list.
function currentPage() {
  const { rows, pageSize, pages } = selection();
  const { passage } = lookUp(state.at);
  const position = rows.findIndex((row) => row.passage === passage);
  if (position >= 0) return Math.floor(position / pageSize) + 1;
  return Math.min(Math.max(Math.floor(state.page) || 1, 1), pages);
}

function currentRows() {
  const { rows, pageSize } = selection();
  const first = (currentPage() - 1) * pageSize;
  return rows.slice(first, first + pageSize);
}

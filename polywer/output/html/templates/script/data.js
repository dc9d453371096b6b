// The passages, as transcripts.py and version.py write them.
// A passage has a reference and versions. A version is what one or more systems wrote there.
const data = JSON.parse($("data").textContent);
const REFERENCE = 0;
const HYPOTHESIS = 1;

const readError = ([kind, a, b, c, d, time, keys, ...scored]) => ({
  type: "error", kind, spans: [[a, b], [c, d]], time, keys, scored,
});
const readFinding = ([metric, a, b, c, d, time, label, ...texts]) => ({
  type: "finding", metric, spans: [[a, b], [c, d]], time, label, texts, keys: [],
});
const readForgiven = ([step, a, b, c, d]) => ({ type: "forgiven", step, spans: [[a, b], [c, d]] });
const readFlag = ([kind, label, side, start, end, ...terms]) => ({ kind, label, side, span: [start, end], terms });

const inTextOrder = (x, y) =>
  x.spans[REFERENCE][0] - y.spans[REFERENCE][0] || x.spans[HYPOTHESIS][0] - y.spans[HYPOTHESIS][0];

// A fault is an error, or what a metric found. Its id is its place in the address.
function readVersion(passage, [results, hypothesis, errors, length, marks, forgiven, findings, flags], number) {
  const faults = [...marks.map(readError), ...findings.map(readFinding)].sort(inTextOrder);
  const version = {
    results: results.map((at) => data.results[at]),
    flags: flags.map(readFlag),
    passage, hypothesis, errors, length, faults, forgiven,
  };
  faults.forEach((fault, at) => Object.assign(fault, { version, id: `${passage.id}.${number}.${at}` }));
  return version;
}

// audio: the file's number, and the passage's offset in the whole reference and that one's length.
const passages = data.passages.map(([name, recording, place, time, reference, labels, audio, versions], id) => {
  const passage = { id, name, recording, place, time, reference, labels, audio };
  passage.versions = versions.map((version, number) => readVersion(passage, version, number));
  const { language, tag } = passage.versions[0].results[0];
  return Object.assign(passage, { language, tag });
});

const systems = unique(data.results.map((result) => result.system));

// An id names a passage, as "12", or a fault in it, as "12.0.3".
function lookUp(id) {
  const [passageAt, versionAt, faultAt] = /^\d+(\.\d+\.\d+)?$/.test(id) ? id.split(".") : [];
  const passage = passages[passageAt];
  return { passage, fault: passage?.versions[versionAt]?.faults[faultAt] };
}

// A span that is empty meets those that it touches.
function meets([start, end], [otherStart, otherEnd]) {
  if (start === end || otherStart === otherEnd) return start <= otherEnd && otherStart <= end;
  return start < otherEnd && otherStart < end;
}

// The whole state of the page lives in its address, after the #. Controls call go(), and draw()
// then makes the page agree with the state. So reload, Back and a shared address all work.
const labelKey = (column) => `by-${column}`;

// Each of these narrows the list of passages.
const FILTERS = {
  language: "",
  system: "",
  recording: "",
  id: "", // one transcript
  search: "",
  show: "all",
  said: "", // with `heard`, one of the frequent errors
  heard: "",
  term: "", // a word that moved from the baseline
  rates: "", // LOW-HIGH, in percent
  ...Object.fromEntries(data.columns.map((column) => [labelKey(column), ""])),
};
const DEFAULTS = {
  view: "summary",
  ...FILTERS,
  sort: "input",
  page: "",
  at: "", // the current passage or fault, whose page is shown
  toggled: "", // the ids of what was unfolded or folded, with commas
  steps: "",
  theme: "",
};

let state = DEFAULTS;

function stateOf(hash) {
  const given = new URLSearchParams(hash.slice(1));
  const read = (key) => {
    // A value that its control does not offer would leave the two in disagreement.
    const options = $("filters").elements[key]?.options;
    const isOffered = !options || [...options].some((option) => option.value === given.get(key));
    return (isOffered && given.get(key)) || DEFAULTS[key];
  };
  return Object.fromEntries(Object.keys(DEFAULTS).map((key) => [key, read(key)]));
}

function addressOf(wanted) {
  const changed = Object.entries(wanted).filter(([key, value]) => value !== DEFAULTS[key]);
  return `#${new URLSearchParams(changed)}`;
}

// With `replace`, the change is too small to be a step for Back, as a typed letter is.
function go(changes, { replace = false } = {}) {
  const before = addressOf(state);
  state = { ...state, ...changes };
  const address = addressOf(state);
  try {
    history[replace || address === before ? "replaceState" : "pushState"]({ visited: true }, "", address);
  } catch {
    // A preview pane or a notebook's frame may refuse. The page then works without a history.
  }
  draw();
}

// A new list starts from its top.
const filterBy = (changes, options) => go({ ...changes, page: "", at: "" }, options);

const isToggled = (id) => state.toggled.split(",").includes(id);

function toggle(id) {
  const others = state.toggled.split(",").filter((each) => each && each !== id);
  go({ toggled: (isToggled(id) ? others : [...others, id]).join(",") }, { replace: true });
}

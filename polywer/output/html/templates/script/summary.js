// The summary holds a panel for every language and system. This shows those that the state names.
const folds = [...document.querySelectorAll("details")];
const foldId = (fold) => `fold-${folds.indexOf(fold)}`;
const foldsOpenAtFirst = new Set(folds.filter((fold) => fold.open));
const shouldBeOpen = (fold) => foldsOpenAtFirst.has(fold) !== isToggled(foldId(fold));

// The first is shown if the state names none of them.
function showPanel(panels, key) {
  const chosen = [...panels].find((panel) => panel.dataset[key] === state[key]) ?? panels[0];
  for (const panel of panels) panel.hidden = panel !== chosen;
  return chosen;
}

function drawSummary() {
  const language = showPanel(document.querySelectorAll(".language"), "language");
  const system = showPanel(language.querySelectorAll(".system"), "system");
  for (const tab of document.querySelectorAll(".tabs input")) tab.checked = tab.value === language.dataset.language;
  const picker = language.querySelector(".pick-system");
  if (picker) picker.value = system.dataset.system;
  for (const fold of folds) fold.open = shouldBeOpen(fold);
}

function setUpSummary() {
  // The other filters, such as a recording, may not exist in another language.
  for (const tab of document.querySelectorAll(".tabs input")) {
    tab.onchange = () => filterBy({ ...FILTERS, language: tab.value, system: state.system });
  }
  for (const picker of document.querySelectorAll(".pick-system")) {
    shortenOptions(picker);
    picker.onchange = () => filterBy({ system: picker.value });
  }
  for (const fold of folds) {
    fold.ontoggle = () => fold.open !== shouldBeOpen(fold) && toggle(foldId(fold));
  }
}

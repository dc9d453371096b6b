// Search looks in the two texts. It ignores case, the shape of apostrophes, quotation marks and
// hyphens, and vowel and tone marks that were not typed.
const LOOKALIKES = ["'‘’ʼ′`´", '"“”„«»', "-‐‑–"];

function letterPattern(letter) {
  if (letter === " ") return "\\s+";
  const alike = LOOKALIKES.find((group) => group.includes(letter));
  return alike ? `[${alike}]` : `${letter.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&")}\\p{M}*`;
}

// Null if there is nothing to look for.
function searchPattern(search) {
  const query = search.trim().replace(/\s+/g, " ");
  const forms = unique(["NFC", "NFD"].map((form) => query.normalize(form)));
  return query ? new RegExp(forms.map((form) => Array.from(form, letterPattern).join("")).join("|"), "giu") : null;
}

function highlightMatches(list, pattern) {
  const rangesIn = (text) =>
    Array.from(text.textContent.matchAll(pattern), (match) => textRange(text, match.index, match.index + match[0].length));
  highlight("found", pattern ? [...list.querySelectorAll(".line p")].flatMap(rangesIn) : []);
}

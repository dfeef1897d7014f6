// The search box. It finds terms, titles, pasted headings, and chapters in the forms that
// --chapter takes (see chapters/selection.py).

const MAX_RESULTS = 30;

const NUMERAL = `[${Object.keys(data.digits).join("")}]+`;
// 72 or 第七十二回.
const CHAPTER_NUMBER = `第?(${NUMERAL})${data.chapterUnit}?`;
// v2, 第二卷 or 卷二.
const VOLUME = `(?:v(\\d+)\\.?|第(${NUMERAL})${data.volumeUnit}|卷(${NUMERAL}))`;
const RANGE_SEPARATOR = /\.\.|[-–—~]+|(?<=.)[至到](?=.)/;

const query = byId("query");
const results = byId("results");
const simplified = new Map(data.folds.match(/../gu).map((pair) => [...pair]));
let searchIndex = null; // made at the first search

// Returns text as a query and the page are compared: simplified, in lower case, and with no
// spaces or middle dots.
function fold(text) {
  const plain = text.normalize("NFKC").toLowerCase().replace(/[\s·•‧・]/g, "");
  return [...plain].map((character) => simplified.get(character) ?? character).join("");
}

function withoutPunctuation(text) {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}

function parseNumeral(numeral) {
  let total = 0;
  let digits = 0; // the value of those since the last 十, 百 or 千
  for (const character of numeral) {
    const value = data.digits[character];
    if (value < 10) {
      digits = digits * 10 + value;
    } else {
      total += (digits || 1) * value;
      digits = 0;
    }
  }
  return total + digits;
}

// Returns what is searched. Each entry has the `text` that is shown, and its folded `keys`.
function buildSearchIndex() {
  const titles = document.querySelectorAll("#story td b");
  const entry = (parts, link) => ({ text: parts.join(" "), keys: parts.map(fold), link });
  return {
    terms: terms.map((term, number) =>
      entry([term.word, ...term.aliases], (text) => termLink(number, text)),
    ),
    chapters: labels.map((label, position) => ({
      ...entry([label, titles[position].textContent], (text) => chapterLink(position, text)),
      label: fold(label),
      title: withoutPunctuation(fold(titles[position].textContent)),
      number: data.numbers[position],
      volume: data.volumes[position],
    })),
  };
}

// Returns the number in 72 or 第七十二回, or null if the text has any other form.
function chapterNumber(text) {
  const match = RegExp(`^${CHAPTER_NUMBER}$`).exec(text);
  return match && parseNumeral(match[1]);
}

function chaptersNumbered(low, high = low) {
  return searchIndex.chapters.filter(
    ({ number }) => number !== null && low <= number && number <= high,
  );
}

// Returns a volume's chapters for v2 or 第二卷, or one of them for v2.5 or 第二卷第五章.
function matchVolume(item) {
  const match = RegExp(`^${VOLUME}(?:${CHAPTER_NUMBER})?$`).exec(item);
  if (!match) return [];
  const volume = parseNumeral(match[1] ?? match[2] ?? match[3]);
  const chapters = match[4] ? chaptersNumbered(parseNumeral(match[4])) : searchIndex.chapters;
  return chapters.filter((chapter) => chapter.volume === volume);
}

// Returns the chapters that a number, a label or a volume names.
function matchSingle(item) {
  const number = chapterNumber(item);
  const labelled = searchIndex.chapters.filter((chapter) => chapter.label === item);
  return [...labelled, ...(number === null ? matchVolume(item) : chaptersNumbered(number))];
}

// Returns the chapters of a range, such as 59-61, 81-, -10, v1-v3 or 楔子~3.
function matchRange(item) {
  const ends = item.split(RANGE_SEPARATOR);
  if (ends.length !== 2 || !ends.some(Boolean)) return [];
  const low = ends[0] ? chapterNumber(ends[0]) : 0;
  const high = ends[1] ? chapterNumber(ends[1]) : Infinity;
  if (low !== null && high !== null && low <= high) return chaptersNumbered(low, high);

  const chapters = searchIndex.chapters;
  const [first, last] = ends.map((end) => (end ? matchSingle(end) : chapters));
  if (!first.length || !last.length) return [];
  return chapters.slice(chapters.indexOf(first[0]), chapters.indexOf(last.at(-1)) + 1);
}

// Returns the chapters that one item of a list names.
function matchItem(item) {
  if (item === "all") return searchIndex.chapters;
  const titled = searchIndex.chapters.filter((chapter) => chapter.keys[1] === item);
  return [...matchSingle(item), ...matchRange(item), ...titled];
}

// Returns the chapters of a pasted heading: those whose title and whose number or label are both
// in it, as in "Chapter 5: 夜泊". Failing that, 第五章 decides, since editions differ in titles.
function matchHeading(heading) {
  const letters = withoutPunctuation(heading);
  const whole = searchIndex.chapters.filter(({ title, label, number }) => {
    const at = title ? letters.lastIndexOf(title) : -1;
    if (at < 0) return false;
    const before = letters.slice(0, at);
    const numerals = before.match(RegExp(NUMERAL, "g")) ?? [];
    return number === null ? before.includes(label) : numerals.map(parseNumeral).includes(number);
  });
  if (whole.length) return whole;
  const ordinal = RegExp(`(?:第|chapter)(${NUMERAL})(?:${data.chapterUnit}|$)`).exec(heading);
  return ordinal ? chaptersNumbered(parseNumeral(ordinal[1])) : [];
}

// Returns the entries for a query: exact matches, and then those that have all its words.
function findEntries(text) {
  searchIndex ??= buildSearchIndex();
  const wanted = fold(text);
  const words = text.split(/\s+/).map(fold);
  const entries = [...searchIndex.terms, ...searchIndex.chapters];
  const exact = entries.filter((entry) => entry.keys.includes(wanted));
  const selected = wanted.split(/[,、]/).filter(Boolean).flatMap(matchItem);
  const partial = entries.filter((entry) =>
    words.every((word) => entry.keys.join("").includes(word)),
  );
  const chapters = selected.length ? selected : matchHeading(wanted);
  return [...new Set([...exact, ...chapters, ...partial])];
}

function clearResults() {
  results.replaceChildren();
}

function showResults() {
  clearResults();
  if (!fold(query.value)) return;
  const found = findEntries(query.value);
  if (!found.length) {
    const command = element("code", {}, `${results.dataset.command} ${query.value.trim()}`);
    results.append(element("p", {}, results.dataset.none, " ", command));
  } else if (found.length > MAX_RESULTS) {
    const note = results.dataset.more
      .replace("{shown}", MAX_RESULTS)
      .replace("{total}", found.length.toLocaleString());
    results.append(element("p", {}, note));
  }
  results.append(...found.slice(0, MAX_RESULTS).map((entry) => entry.link(entry.text)));
}

// Selects the old query when a click brings the focus, which would otherwise place the caret.
function selectOnFirstClick(event) {
  if (document.activeElement === query) return;
  event.preventDefault();
  query.focus();
}

query.addEventListener("input", showResults);
query.addEventListener("focus", () => query.select());
query.addEventListener("mousedown", selectOnFirstClick);
byId("finder").hidden = false;

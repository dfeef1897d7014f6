// Fills in the panel for a term. navigation.js decides when it opens and closes.

const MAX_BUSIEST_CHAPTERS = 12;
const MIN_BUSY_SHARE = 1 / 3; // of the highest count, for a chapter to be under "Most in"
const MAX_BARS = {{ timelines.MAX_TIMELINE_BARS }};
const BAR_HEIGHT_LEVELS = {{ timelines.BAR_HEIGHT_LEVELS }};

const panel = byId("panel");

// Returns the term that an address names and the chapter, if it has one. Returns null for no term.
function termAt(hash) {
  const match = /^#w(\d+)(?:c(\d+))?$/.exec(hash);
  if (!match || !terms[match[1]]) return null;
  return { term: terms[match[1]], position: match[2] && Number(match[2]) };
}

// Returns each chapter that has a term, with the count, from what `encode_counts` wrote.
function decodeCounts(encoded) {
  const uses = [];
  let position = -1;
  for (const [, skipped, letters] of encoded.matchAll(/(\d*)([a-z]*[A-Z])/g)) {
    position += Number(skipped) + 1;
    let count = 0;
    for (const letter of letters.toUpperCase()) {
      count = count * 26 + letter.charCodeAt() - "A".charCodeAt();
    }
    uses.push({ position, count });
  }
  return uses;
}

function withCount(text, count) {
  return `${text} (${count.toLocaleString()})`;
}

// Returns a word with its count, as a link if the page has a panel for it.
function countedTermLink([word, count]) {
  const text = withCount(word, count);
  const number = terms.findIndex((term) => term.word === word);
  return number < 0 ? element("span", {}, text) : termLink(number, text);
}

function countedChapterLink({ position, count }) {
  const link = chapterLink(position);
  link.append(element("small", {}, withCount("", count)));
  return link;
}

// Returns a sentence as pieces of text, with a <mark> for each form of the term.
function markForms(sentence, term) {
  const longestFirst = [term.word, ...term.aliases].sort((a, b) => b.length - a.length);
  const patterns = longestFirst.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pieces = sentence.split(RegExp(`(${patterns.join("|")})`, "i"));
  return pieces.map((piece, index) => (index % 2 ? element("mark", {}, piece) : piece));
}

function blockquote(sentence, term, position) {
  const source = element("cite", { hidden: labels.length < 2 }, chapterLink(position));
  return element("blockquote", {}, ...markForms(sentence, term), " ", source);
}

// Returns the quotation from the chapter that a term was opened from, and the term's own.
// A name's own is its introduction. Any other is shown only if there is nothing else.
function blockquotes(term, position) {
  const fromChapter = data.sentences[term.quotations[position]];
  const own = term.introduction || data.sentences[term.quotations[term.default_chapter]];
  const shown = [];
  if (fromChapter) shown.push(blockquote(fromChapter, term, position));
  if (term.introduction || (own && !fromChapter)) {
    shown.push(blockquote(own, term, term.default_chapter));
  }
  return shown;
}

// Returns the bars. One that stands for several chapters shows and opens the busiest of them.
function bars(busiestFirst) {
  const slots = Array(Math.min(labels.length, MAX_BARS)).fill(null);
  for (const { position, count } of busiestFirst) {
    const slot = Math.floor((position * slots.length) / labels.length);
    const level = Math.ceil((BAR_HEIGHT_LEVELS * count) / busiestFirst[0].count);
    slots[slot] ??= element("a", {
      href: `#c${position}`,
      title: labels[position],
      tabIndex: -1,
      style: `--height:${(100 * level) / BAR_HEIGHT_LEVELS}%`,
    });
  }
  return slots.map((bar) => bar ?? element("span"));
}

// Fills in where a term is used. `position` is the chapter that it was opened from, if any.
function fillChapters(uses, position) {
  const busiestFirst = [...uses].sort((a, b) => b.count - a.count);
  const busiest = busiestFirst
    .filter((use) => use.count >= MIN_BUSY_SHARE * busiestFirst[0].count)
    .slice(0, MAX_BUSIEST_CHAPTERS);
  fill("bars", bars(busiestFirst));
  fill("first", [chapterLink(uses[0].position)]);
  fill("most", busiest.map(countedChapterLink));
  fill("every", uses.map(countedChapterLink));
  byId("rest").open = false;
  byId("rest").hidden = uses.length === busiest.length;

  const here = uses.find((use) => use.position === position);
  byId("here").hidden = !here || labels.length < 2;
  fill("here-chapter", here ? [labels[position]] : []);
  fill("here-count", here ? [here.count.toLocaleString()] : []);
}

// Shows the panel for what `termAt` returned.
function showPanel({ term, position }) {
  const uses = decodeCounts(term.counts);
  fill("term", [term.word]);
  fill("kind", term.kind ? [`${data.kinds[term.kind]} ·`] : []);
  fill("count", [term.total_count.toLocaleString()]);
  fill("df", [uses.length.toLocaleString()]);
  fill("quotations", blockquotes(term, position));
  byId("aliases").textContent = term.aliases.join("、");
  fill("perhaps", Object.entries(term.perhaps_also).map(countedTermLink));
  fill("companions", term.companions.map((number) => termLink(number)));
  fillChapters(uses, position);
  byId("term").className = term.kind;
  byId("bars").className = term.kind;
  panel.hidden = false;
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
}

// Returns whether the panel is a sheet across the foot of the screen, as page.css makes it.
function isSheet() {
  return matchMedia("(max-width: 60rem)").matches;
}

// Keeps a link in view: moves the page from under a sheet, or the panel to the other side.
function uncover(link) {
  const shown = link.closest("#network svg") ?? link;
  if (isSheet()) {
    shown.scrollIntoView({ block: "nearest" });
    return;
  }
  const margin = parseFloat(getComputedStyle(panel).bottom);
  const panelLeft = document.body.clientWidth - panel.offsetWidth - margin;
  panel.classList.toggle("left", shown.getBoundingClientRect().right > panelLeft);
}

// What the other scripts share. The page reads without any of them: they add the search, and the
// panel for a term. page.html joins them into one script, with this file first.
//
// The address #c58 is the page's chapter 58, #w12 is term 12, and #w12c58 is that term in that
// chapter. As in the Python beside this, chapters are known by their position on the page, from 0.

function byId(id) {
  return document.getElementById(id);
}

const data = JSON.parse(byId("data").textContent);
const labels = data.labels;
const terms = data.terms.map(readTerm);

// Returns a term from its array, which has the fields of `TermPanel` in panels.py.
function readTerm(values) {
  return Object.fromEntries(data.termFields.map((field, index) => [field, values[index]]));
}

// Returns a new element. A child that is a string stays text, whatever is in it.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fill(id, children) {
  byId(id).replaceChildren(...children);
}

function termLink(number, text = terms[number].word) {
  return element("a", { href: `#w${number}`, className: terms[number].kind }, text);
}

function chapterLink(position, text = labels[position]) {
  return element("a", { href: `#c${position}` }, text);
}

// Fades the lines of everyone but the person who is pointed at in the network.
function highlightPerson(event) {
  const link = event.type.endsWith("out") ? null : event.target.closest("a");
  const person = link?.getAttribute("href").slice(1);
  for (const line of document.querySelectorAll("#network path")) {
    const isOfOthers = Boolean(person) && !line.dataset.ends.split(" ").includes(person);
    line.classList.toggle("away", isOfOthers);
  }
}

// Marks the sides on which a box has more to scroll to. The style sheet fades them, and says so.
function markHiddenSides(box) {
  const hiddenOnRight = box.scrollWidth - box.clientWidth - box.scrollLeft;
  box.classList.toggle("more-left", box.scrollLeft > 1);
  box.classList.toggle("more-right", hiddenOnRight > 1);
}

for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) {
  byId("network")?.addEventListener(type, highlightPerson);
}
for (const box of document.querySelectorAll(".scrolls")) {
  if (box.closest("#network")) box.scrollLeft = (box.scrollWidth - box.clientWidth) / 2;
  box.addEventListener("scroll", () => markHiddenSides(box));
  new ResizeObserver(() => markHiddenSides(box)).observe(box);
}

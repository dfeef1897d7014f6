"use strict";
// The page reads without this. It adds the finder, and the panel for a term: #w12 is term 12.
const MOST_RESULTS = 30, MOST_CHAPTERS = 24, LEVELS = 9;
const byId = (id) => document.getElementById(id);
const { words, terms, labels, kinds } = JSON.parse(byId("data").textContent);
const panel = byId("panel"), query = byId("query"), results = byId("results");
let opener = null;

function link(target, text, kind = "") {
  return Object.assign(document.createElement("a"), { href: target, textContent: text, className: kind });
}

function bar(level, at, timeline) {
  const position = Math.ceil(at * labels.length / timeline.length);
  const element = link(`#c${position}`, "");
  element.title = labels[position];
  element.tabIndex = -1;
  element.style.setProperty("--height", `${100 * level / LEVELS}%`);
  return element;
}

// The chapters that show the term as a keyword or a main name.
function chaptersOf(number) {
  const uses = document.querySelectorAll(`#story td a[href="#w${number}"]`);
  const rows = [...new Set([...uses].map((use) => use.closest("tr")))];
  const links = rows.slice(0, MOST_CHAPTERS).map((row) => link(`#${row.id}`, row.cells[0].textContent));
  return rows.length ? [byId("chapters").dataset.label, ...links, rows.length > links.length ? " …" : ""] : [];
}

function showTerm(number) {
  const [kind, aliases, uses, timeline, quotation, position] = terms[number];
  const facts = [kinds[kind], aliases, `${panel.dataset.count} ${uses.toLocaleString()}`];
  byId("term").textContent = words[number];
  byId("term").className = byId("bars").className = kind;
  byId("facts").textContent = facts.filter(Boolean).join(" · ");
  byId("bars").replaceChildren(...[...timeline].map(bar));
  byId("quotation").replaceChildren(quotation, position < 0 ? "" : link(`#c${position}`, ` (${labels[position]})`));
  byId("chapters").replaceChildren(...chaptersOf(number));
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  panel.hidden = false;
  panel.focus({ preventScroll: true });
}

function closePanel() {
  panel.hidden = true;
  if (location.hash.startsWith("#w")) history.replaceState(null, "", location.href.split("#")[0]);
  opener?.focus({ preventScroll: true });
}

function follow() {
  const number = /^#w(\d+)$/.exec(location.hash)?.[1];
  if (terms[number]) showTerm(number);
  else if (matchMedia("(max-width: 46rem)").matches) panel.hidden = true;
}

let places = null;
function everyPlace() {
  const chapters = [...document.querySelectorAll("#story tr")].map((row) => {
    const label = row.cells[0].textContent;
    return { target: `#${row.id}`, key: label, text: `${label} ${row.querySelector("b").textContent}` };
  });
  const named = words.map((word, n) => (
    { target: `#w${n}`, key: word, text: `${word} ${terms[n][1]}`, kind: terms[n][0] }
  ));
  return [...named, ...chapters].map((place) => ({ ...place, folded: place.text.toLowerCase() }));
}

function find() {
  const wanted = query.value.normalize("NFKC").trim().toLowerCase();
  const found = wanted ? (places ??= everyPlace()).filter((place) => place.folded.includes(wanted)) : [];
  const isExact = (place) => place.key.toLowerCase() === wanted;
  found.sort((a, b) => isExact(b) - isExact(a));
  results.replaceChildren(...found.slice(0, MOST_RESULTS).map((place) => link(place.target, place.text, place.kind)));
  if (wanted && !found.length) results.textContent = results.dataset.none;
}

function onKey(event) {
  const choices = [query, ...results.children], at = choices.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (event.key === "Escape") results.hasChildNodes() ? results.replaceChildren() : closePanel();
  else if (event.key === "/" && at !== 0) query.focus();
  else if (event.key === "Enter" && at === 0) results.firstElementChild?.click();
  else if (step && at >= 0) choices[at + step]?.focus();
  else return;
  event.preventDefault();
}

// Pointing at a person in the network fades the lines of everyone else.
function pickOut(event) {
  const person = event.type.endsWith("out") ? null : event.target.closest("a")?.getAttribute("href").slice(1);
  for (const line of document.querySelectorAll("#network path")) {
    line.classList.toggle("away", Boolean(person) && !line.dataset.ends.split(" ").includes(person));
  }
}

for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) byId("network")?.addEventListener(type, pickOut);
addEventListener("hashchange", follow);
addEventListener("keydown", onKey);
addEventListener("click", (event) => {
  if (event.target.closest("a")?.getAttribute("href") === location.hash) follow();
  if (event.target !== query) results.replaceChildren();
});
query.addEventListener("input", find);
byId("close").addEventListener("click", closePanel);
byId("finder").hidden = false;
follow();

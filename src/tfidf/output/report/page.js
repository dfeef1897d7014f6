"use strict";
// The page reads without this. It adds the finder, and the panel for a term.
// #c58 is the page's chapter 58, #w12 is term 12, and #w12c58 is that term in that chapter.
const MOST_RESULTS = 30, MOST_CHAPTERS = 12, BARS = {{ timelines.MAX_TIMELINE_BARS }}, LEVELS = {{ timelines.BAR_HEIGHT_LEVELS }};
const byId = (id) => document.getElementById(id);
const fill = (id, children) => byId(id).replaceChildren(...children);
const { terms, labels, numbers, kinds, folds, digits, chapterUnit, volumeUnit } = JSON.parse(byId("data").textContent);
const panel = byId("panel"), query = byId("query"), results = byId("results");
let opener = null;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const termLink = (number, text = terms[number][0]) => element("a", { href: `#w${number}`, className: terms[number][1] }, text);
const chapterLink = (at, text = labels[at]) => element("a", { href: `#c${at}` }, text);
const quote = (text, at) => element("blockquote", {}, text, " ", element("cite", { hidden: labels.length < 2 }, chapterLink(at)));

// A word with its count, as a link if the page has a panel for it.
function countedLink(word, count) {
  const text = `${word} (${count.toLocaleString()})`;
  const number = terms.findIndex(([term]) => term === word);
  return number < 0 ? element("span", {}, text) : termLink(number, text);
}

// The chapters that have a term, most used first, from what timelines.timeline wrote.
function usesIn(timeline) {
  let at = -1;
  const read = ([, skipped, letter]) => ({ at: at += Number(skipped) + 1, level: letter.charCodeAt() - 64 });
  return [...timeline.matchAll(/(\d*)(\D)/g)].map(read).sort((a, b) => b.level - a.level);
}

// A bar that stands for several chapters shows and opens the one that has the term most.
function bars(uses) {
  const parts = Array(Math.min(labels.length, BARS)).fill(null);
  for (const { at, level } of uses) {
    const style = `--height:${100 * level / LEVELS}%`;
    parts[Math.floor(at * parts.length / labels.length)] ??= element("a", { href: `#c${at}`, title: labels[at], tabIndex: -1, style });
  }
  return parts.map((bar) => bar ?? element("span"));
}

// Shows the term that a link names, and tells whether it names one.
function showTerm(hash) {
  const [, number, at] = /^#w(\d+)(?:c(\d+))?$/.exec(hash) ?? [];
  if (!terms[number]) return false;
  const [word, kind, aliases, perhapsAlso, total, timeline, companions, home, introduction, quotations] = terms[number];
  const uses = usesIn(timeline), quoted = at ?? (introduction ? null : home);
  const most = uses.filter((use) => use.level >= LEVELS / 3).slice(0, MOST_CHAPTERS);
  const links = (some) => some.map((use) => use.at).sort((a, b) => a - b).map((at) => chapterLink(at));
  const texts = { term: word, kind: kind && `${kinds[kind]} ·`, count: total.toLocaleString(), df: uses.length.toLocaleString(), aliases: aliases.join("、") };
  for (const id in texts) byId(id).textContent = texts[id];
  byId("term").className = byId("bars").className = kind;
  fill("quotations", [[quotations[quoted], quoted], [introduction, home]].filter(([text]) => text).map((pair) => quote(...pair)));
  fill("perhaps", Object.entries(perhapsAlso).map(([other, count]) => countedLink(other, count)));
  fill("companions", companions.map((other) => termLink(other)));
  fill("bars", bars(uses));
  fill("most", links(most));
  fill("every", links(uses));
  fill("first", [byId("every").firstChild.cloneNode(true)]);
  Object.assign(byId("rest"), { open: false, hidden: uses.length === most.length });
  panel.hidden = false;
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
  return true;
}

function closePanel() {
  if (panel.hidden) return;
  panel.hidden = true;
  if (location.hash.startsWith("#w")) history.replaceState(null, "", location.href.split("#")[0]);
  opener?.focus({ preventScroll: true });
}

const isSheet = () => matchMedia("(max-width: 60rem)").matches;

// Moves the page from under a sheet, or the panel to the other side.
function uncover(link) {
  const shown = link.closest("#network svg") ?? link;
  if (isSheet()) shown.scrollIntoView({ block: "nearest" });
  else panel.classList.toggle("left", shown.getBoundingClientRect().right > document.body.clientWidth - panel.offsetWidth - 16);
}

function follow() {
  if (showTerm(location.hash)) return;
  opener = document.querySelector(":target a") ?? opener;
  if (isSheet() || !location.hash.startsWith("#c")) panel.hidden = true;
}

function onClick(event) {
  const link = event.target.closest("a"), hash = link?.getAttribute("href");
  if (link && !panel.contains(link)) opener = results.contains(link) ? query : link;
  if (event.target !== query) results.replaceChildren();
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (showTerm(hash)) {
    event.preventDefault();
    if (hash !== location.hash) history.pushState(null, "", hash);
    if (link.closest("main")) uncover(link);
  } else if (hash === location.hash) follow();
}

// A query and the page meet in simplified lower case, with no spaces or middle dots.
const simplified = new Map(folds.match(/../gu).map((pair) => [...pair]));
const fold = (text) => [...text.normalize("NFKC").toLowerCase().replace(/[\s·•‧・]/g, "")].map((c) => simplified.get(c) ?? c).join("");

function numberOf(numeral) {
  let total = 0, run = 0;
  for (const value of [...numeral].map((char) => digits[char])) {
    if (value < 10) run = run * 10 + value;
    else [total, run] = [total + (run || 1) * value, 0];
  }
  return total + run;
}

// Whether a query such as 第五十九回, 59-61 or 第二卷第五章 names the chapter at a position.
function numbered(wanted) {
  const numeral = `第?([${Object.keys(digits).join("")}]+)`, chapter = `${numeral}${chapterUnit}?`;
  const [, volume, first, last = first] = RegExp(`^(?:${numeral}${volumeUnit})?(?:${chapter}(?:[-–—~至到]+${chapter})?)?$`).exec(wanted) ?? [];
  const inVolume = (at) => !volume || labels[at].startsWith(`v${numberOf(volume)}.`) || (first && labels[at][0] !== "v");
  const inRange = (at) => first ? numbers[at] !== null && numberOf(first) <= numbers[at] && numbers[at] <= numberOf(last) : Boolean(volume);
  return (at) => inVolume(at) && inRange(at);
}

let places = null;
function everyPlace() {
  const place = (link, parts, at) => ({ link, at, keys: parts.map(fold), folded: fold(parts.join("")), text: parts.join(" ") });
  const titles = document.querySelectorAll("#story td b");
  return [
    ...terms.map(([word, , aliases], number) => place((text) => termLink(number, text), [word, ...aliases])),
    ...labels.map((label, at) => place((text) => chapterLink(at, text), [label, titles[at].textContent], at)),
  ];
}

function find() {
  const wanted = fold(query.value), isNumbered = numbered(wanted);
  const isExact = (place) => place.keys.includes(wanted) || (place.at >= 0 && isNumbered(place.at));
  const every = wanted ? places ??= everyPlace() : [];
  const found = new Set([...every.filter(isExact), ...every.filter((place) => place.folded.includes(wanted))]);
  fill("results", [...found].slice(0, MOST_RESULTS).map((place) => place.link(place.text)));
  if (wanted && !found.size) results.textContent = results.dataset.none;
}

function onKey(event) {
  const choices = [query, ...results.children], at = choices.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (event.key === "Escape" && results.hasChildNodes()) {
    query.focus();
    results.replaceChildren();
  } else if (event.key === "Escape") closePanel();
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
addEventListener("click", onClick);
addEventListener("focusin", ({ target }) => !panel.hidden && target.matches("main :focus-visible") && uncover(target));
query.addEventListener("input", find);
byId("close").addEventListener("click", closePanel);
byId("finder").hidden = false;
follow();

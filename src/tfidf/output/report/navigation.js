// Clicks, keys and the Back button.
//
// An open panel is an entry in the browser's history, so Back closes it. Closing it in any other
// way goes back too, or the entry would be left as a press of Back that does nothing. An entry's
// `panelDepth` says how many steps back the page without a panel is.

let opener = null; // the element that gets the focus when the panel closes
let isJumping = false; // from a click on a link to a place in the page, until it arrives
let isClosing = false; // from the closing of the panel, until the history has gone back
let waitingLink = null; // one that was clicked during that moment

function panelDepth() {
  return history.state?.panelDepth ?? 0;
}

function clearAddress() {
  history.replaceState(null, "", location.href.split("#")[0]);
}

// Records a term in the history. From one term of the page to another is no new step, but a link
// inside the panel is one.
function recordPanel(hash, isFromPanel) {
  if (hash === location.hash) return;
  if (termAt(location.hash) && !isFromPanel) {
    history.replaceState(history.state, "", hash);
    return;
  }
  // The reader may scroll while the panel is open, and coming back here must not undo that.
  history.scrollRestoration = "manual";
  history.pushState({ panelDepth: panelDepth() + 1 }, "", hash);
  history.scrollRestoration = "auto";
}

// Takes a term out of the address, which has one still if the page was loaded with it.
function finishClosing() {
  isClosing = false;
  if (termAt(location.hash)) clearAddress();
  opener?.focus({ preventScroll: true });
}

function closePanel() {
  if (panel.hidden) return;
  panel.hidden = true;
  if (panelDepth() === 0) {
    finishClosing();
    return;
  }
  opener?.focus({ preventScroll: true });
  isClosing = true;
  history.go(-panelDepth());
}

// Makes the page agree with its address. A jump to a chapter leaves a panel at the side open.
function followAddress() {
  const opened = termAt(location.hash);
  if (isClosing) {
    finishClosing();
  } else if (opened) {
    showPanel(opened);
  } else if (!isJumping || isSheet() || !location.hash.startsWith("#c")) {
    panel.hidden = true;
  }
  isJumping = false;
  // The browser restores the scroll position after this event, so these two must wait.
  setTimeout(() => {
    history.scrollRestoration = "auto";
    waitingLink?.click();
    waitingLink = null;
  });
}

// Returns whether a jump to an element would move the page.
function isElsewhere(target) {
  const before = scrollY;
  target.scrollIntoView();
  const after = scrollY;
  scrollTo(scrollX, before);
  return after !== before;
}

// Prepares for the jump that the browser is about to make. It adds no entry to the history for
// the address that it is at already, so that address is cleared, or Back would lose the place.
function prepareJump(hash) {
  const target = byId(hash.slice(1));
  if (hash === location.hash && isElsewhere(target)) clearAddress();
  opener = target.querySelector("a") ?? opener;
  isJumping = true;
}

function onClick(event) {
  const link = event.target.closest("a");
  const isPlainClick = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (link && isClosing) {
    event.preventDefault();
    waitingLink = link;
    return;
  }
  const isFromPanel = panel.contains(link);
  if (link && !isFromPanel) opener = results.contains(link) ? query : link;
  // The note under an empty search has a command to copy, so a click on it must leave it there.
  if (link || !event.target.closest("#finder")) clearResults();
  if (!link || !isPlainClick) return;

  const hash = link.getAttribute("href");
  const opened = termAt(hash);
  if (!opened) {
    prepareJump(hash);
    return;
  }
  event.preventDefault();
  isJumping = false;
  recordPanel(hash, isFromPanel);
  showPanel(opened);
  if (link.closest("main")) uncover(link);
}

function onKey(event) {
  if (event.isComposing) return;
  const choices = [query, ...results.querySelectorAll("a")];
  const current = choices.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape" && results.hasChildNodes()) {
    query.focus();
    clearResults();
  } else if (event.key === "Escape") {
    closePanel();
  } else if (event.key === "/" && event.target !== query) {
    query.focus();
  } else if (event.key === "Enter" && event.target === query) {
    if (!results.hasChildNodes()) showResults();
    results.querySelector("a")?.click();
  } else if (step && current >= 0) {
    choices[current + step]?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

// Keeps the panel off the link that the Tab key has reached.
function onFocus({ target }) {
  if (!panel.hidden && target.matches("main :focus-visible")) uncover(target);
}

addEventListener("popstate", followAddress);
addEventListener("keydown", onKey);
addEventListener("click", onClick);
addEventListener("focusin", onFocus);
byId("close").addEventListener("click", closePanel);
followAddress();

"""Take out of a page the text that its CSS hides, by `display`, `visibility` or a size of zero.

A selector may use tags, classes, ids and attributes, with a space or > between its parts. A rule
with any other selector is ignored, and so is one for some devices only. So in doubt, text stays.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from tfidf.lazy_regex import lazy_regex
from tfidf.sources.markup import Element, resolve_link

_COMMENT = lazy_regex(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->")
# The text before a brace, a semicolon or the end, and then that. A string may have these inside.
_TOKEN = lazy_regex(r"""((?:"[^"\n]*"|'[^'\n]*'|[^{};])*+)([{};]|\Z)""")
_IMPORT = lazy_regex(r"""(?i)@import\s*(?:url\(\s*)?["']?(?P<link>[^"')]+)["')]*(?P<media>.*)""")
# A list of media that every reader app is among.
_SCREEN_MEDIA = lazy_regex(r"(?is)\s*|(?:.*,)?\s*(?:only\s+)?(?:all|screen)\s*(?:,.*)?")
_DECLARATION = lazy_regex(
    r"(?P<property>display|visibility|font-size|font)\s*:\s*(?P<value>[^!]*?)\s*"
    r"(?P<important>!\s*important)?"
)
# The value that hides text, for each property. The shorthand `font` counts as `font-size`.
_HIDING_VALUES = {
    "display": lazy_regex("none"),
    "visibility": lazy_regex("hidden|collapse"),
    "font-size": lazy_regex(r"(?:0+\.?0*|\.0+)(?:[a-z]+|%)?(?:[/\s].*)?"),
}
# A value that leaves an element as hidden as its parent. Any multiple of zero is zero.
_INHERITING_VALUE = lazy_regex(r"inherit|unset|smaller|larger|[\d.]+(?:em|ex|ch|%)")
# What a page must have somewhere if its attributes hide anything.
_SIGN_OF_HIDING = lazy_regex(
    r"display\s*:\s*none|hidden|collapse|font(?:-size)?\s*:\s*[0.]+(?![.\d])"
)
# One step in a selector: a combinator, a tag, .class, #id, [name], [name=value] or [name~=value].
_SELECTOR_STEP = lazy_regex(
    r"(?P<combinator>\s*>\s*|\s+)|(?P<tag>[\w-]+|\*)|\.(?P<class>[\w-]+)|#(?P<id>[\w-]+)"
    r"""|\[(?P<attribute>[\w|-]+)(?:(?P<operator>~?=)["']?(?P<value>[^]"']*)["']?)?\]"""
)


class _Rule(NamedTuple):
    """One declaration, and the selector of the elements that it applies to."""

    steps: tuple[re.Match[str], ...]  # empty for an element's own `style`
    property: str
    value: str
    priority: tuple[int, ...]  # of two rules, the higher wins, and then the later

    def hides(self) -> bool:
        """Return whether the value is one that hides text."""
        return bool(_HIDING_VALUES[self.property].fullmatch(self.value))

    def may_apply_in(self, markup: str) -> bool:
        """Return whether a page has, anywhere, each class and id that the selector names."""
        return all((step["class"] or step["id"] or "") in markup for step in self.steps)


class StyleSheets:
    """The style sheets of a book, by name. Each is parsed when a page first links it."""

    def __init__(self, css_by_name: dict[str, str]) -> None:
        self._css_by_name = css_by_name
        self._rules_by_name: dict[str, list[_Rule]] = {}

    def remove_hidden_text(self, name: str, page: Element, markup: str) -> None:
        """Remove the hidden text from the tree of the page that has this name and this markup."""
        rules = list(self._page_rules(name, page))
        # Most pages hide nothing, and that is quicker to see in the markup than in the tree.
        hiding_rules = [rule for rule in rules if rule.hides() and rule.may_apply_in(markup)]
        ascii_markup = markup.encode("ascii", "ignore").decode().lower()
        if hiding_rules or _SIGN_OF_HIDING.search(ascii_markup):
            _remove_hidden_text([page], rules, hiding_rules, set())

    def _page_rules(self, name: str, parent: Element) -> Iterator[_Rule]:
        """Yield the rules of each <style> and each linked sheet below an element, in order."""
        for element in parent.children:
            if isinstance(element, str) or element.tag == "p":  # to look in each would be slow
                continue
            if not _SCREEN_MEDIA.fullmatch(element.get("media")):
                continue
            if element.tag == "style":
                yield from self._parse(name, unescape(element.text))
            elif element.tag == "link" and element.get("rel").lower().split() == ["stylesheet"]:
                yield from self._sheet_rules(resolve_link(name, element.get("href")))
            else:
                yield from self._page_rules(name, element)

    def _sheet_rules(self, name: str) -> list[_Rule]:
        """Return the rules of a sheet. A missing sheet has none."""
        if name not in self._rules_by_name:
            self._rules_by_name[name] = []  # for a sheet that imports itself
            self._rules_by_name[name] = list(self._parse(name, self._css_by_name.get(name, "")))
        return self._rules_by_name[name]

    def _parse(self, name: str, css: str) -> Iterator[_Rule]:
        """Yield the rules in the CSS of a member, with those of the sheets that it imports."""
        open_blocks: list[str] = []  # what stands before the brace of each
        for text, delimiter in _TOKEN.findall(_COMMENT.sub("", css)):
            text = text.strip()
            if delimiter == "{":
                open_blocks.append(text)
            elif open_blocks:
                if all(map(_is_for_screens, open_blocks[:-1])):
                    yield from _declared_rules(open_blocks[-1], text)
                if delimiter == "}":
                    open_blocks.pop()
            elif (match := _IMPORT.match(text)) and _SCREEN_MEDIA.fullmatch(match["media"]):
                yield from self._sheet_rules(resolve_link(name, match["link"].strip()))


def _is_for_screens(block: str) -> bool:
    """Return whether a block's rules apply: true of "@media screen", false of "@media print"."""
    return block.lower().startswith("@media") and bool(
        _SCREEN_MEDIA.fullmatch(block, len("@media"))
    )


def _declared_rules(selectors: str | None, declaration: str) -> Iterator[_Rule]:
    """Yield a rule for each selector, if the declaration can hide or show text.

    `selectors` has commas between them. It is None for an element's own `style`.
    """
    match = _DECLARATION.fullmatch(declaration.strip().lower())
    if not match:
        return
    name = "font-size" if match["property"] == "font" else match["property"]
    is_important = bool(match["important"])
    if selectors is None:
        yield _Rule((), name, match["value"], priority=(is_important, True))
        return
    for selector in map(str.strip, selectors.split(",")):
        steps = tuple(_SELECTOR_STEP.finditer(selector))
        if steps and "".join(step[0] for step in steps) == selector:
            ids = sum(1 for step in steps if step["id"])
            classes = sum(1 for step in steps if step["class"] or step["attribute"])
            tags = sum(1 for step in steps if step["tag"] not in (None, "*"))
            yield _Rule(steps, name, match["value"], (is_important, False, ids, classes, tags))


def _remove_hidden_text(
    path: list[Element], rules: list[_Rule], hiding_rules: list[_Rule], inherited: set[str]
) -> None:
    """Remove the hidden text in the last element of a path from the root, and keep its anchors.

    `inherited` has the properties that hide the parent's text. A page as a whole is never hidden.
    """
    element = path[-1]
    hiding = inherited
    may_be_hidden = (
        inherited
        or "style" in element.attributes
        or "hidden" in element.attributes
        or any(_selects(rule.steps, path) for rule in hiding_rules)
    )
    if may_be_hidden and "display" not in inherited and element.tag not in ("", "html", "body"):
        hiding = _hiding_properties(path, rules, inherited)
    children = [child for child in element.children if isinstance(child, Element)]
    for child in children:
        _remove_hidden_text([*path, child], rules, hiding_rules, hiding)
    if hiding:
        element.children = list(children)
    if "display" in hiding:
        element.tag = "span"  # so that it is no picture, and ends no line


def _hiding_properties(path: list[Element], rules: list[_Rule], inherited: set[str]) -> set[str]:
    """Return the properties that hide the text of a path's last element, by the CSS cascade."""
    element = path[-1]
    applying = [rule for rule in rules if _selects(rule.steps, path)]
    for declaration in element.get("style").split(";"):
        applying += _declared_rules(None, declaration)
    winners = {rule.property: rule for rule in sorted(applying, key=lambda rule: rule.priority)}
    hiding = set(inherited)
    for name, rule in winners.items():
        if rule.hides():
            hiding.add(name)
        elif not _INHERITING_VALUE.fullmatch(rule.value):
            hiding.discard(name)
    if "hidden" in element.attributes:
        hiding.add("display")
    return hiding


def _selects(steps: tuple[re.Match[str], ...], path: list[Element]) -> bool:
    """Return whether a selector selects the last element of a path from the root."""
    for index in reversed(range(len(steps))):
        step = steps[index]
        if step["combinator"]:
            nearest = len(path) - 1
            lengths = [nearest] if ">" in step[0] else range(nearest, 0, -1)
            return any(length > 0 and _selects(steps[:index], path[:length]) for length in lengths)
        if not _has(path[-1], step):
            return False
    return True


def _has(element: Element, step: re.Match[str]) -> bool:
    """Return whether an element has the tag, the class, the id or the attribute of a step."""
    if step["class"]:
        return step["class"] in element.get("class").split()
    if step["tag"]:
        return step["tag"].lower() in ("*", element.tag)
    if step["id"]:
        return step["id"] == element.get("id")
    value = element.attributes.get(step["attribute"].lower().replace("|", ":"))
    if value is None or not step["operator"]:
        return value is not None
    return step["value"] in (value.split() if step["operator"] == "~=" else [value])

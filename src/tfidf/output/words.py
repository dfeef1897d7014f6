"""The words that people are shown for what machine formats call by English names."""

from tfidf.messages import _

KIND = {"person": _("person"), "place": _("place"), "thing": _("thing"), "word": _("word")}
KINDS = {"person": _("People"), "place": _("Places"), "thing": _("Things")}
SECTION_KIND = {"chapter": _("chapter"), "extra": _("extra"), "matter": _("matter")}
COLUMNS = {
    "book": _("book"),
    "chapter": _("chapter"),
    "chapters": _("chapters"),
    "characters": _("characters"),
    "context": _("context"),
    "count": _("count"),
    "df": _("df"),
    "documents": _("documents"),
    "first": _("first"),
    "idf": _("idf"),
    "kind": _("kind"),
    "line": _("line"),
    "other": _("other"),
    "score": _("score"),
    "shared": _("shared"),
    "similarity": _("similarity"),
    "source": _("source"),
    "target": _("target"),
    "term": _("term"),
    "terms": _("terms"),
    "tf": _("tf"),
    "title": _("title"),
    "total": _("total"),
    "weight": _("weight"),
}

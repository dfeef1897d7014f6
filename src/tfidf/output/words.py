"""The words that people are shown for what machine formats call by English names."""

from tfidf.messages import _

KIND = {"person": _("person"), "place": _("place"), "thing": _("thing")}
KINDS = {"person": _("People"), "place": _("Places"), "thing": _("Things")}

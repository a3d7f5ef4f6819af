"""Warnings about input, each given once however many records earn it."""

import difflib
import logging
from collections.abc import Callable, Collection, Iterable

# What other tools call a field, where spelling alone would not suggest ours.
_OTHER_NAMES = {
    "question": ("query", "q", "prompt", "input"),
    "memory": ("facts", "slots", "triples", "kb"),
    "references": ("target", "targets", "output", "sentence", "text"),
    "passages": ("context", "contexts", "documents"),
    "key": ("predicate", "property"),
    "value": ("object",),
    "forms": ("aliases",),
    "text": ("passage_text", "content"),
}
log = logging.getLogger(__name__)


def _log_warning(where: str, message: str) -> None:
    log.warning("%s: %s", where, message)


class Notices:
    """`where` is the record being read, and `say` takes that and a message."""

    def __init__(self, where: str = "", say: Callable[[str, str], None] = _log_warning) -> None:
        self.where, self._say = where, say
        self._given: set[str] = set()

    def warn(self, message: str) -> None:
        if message not in self._given:
            self._given.add(message)
            self._say(self.where, message)

    def unknown_fields(self, kind: str, names: Iterable[object], known: Collection[str]) -> None:
        for name in names:
            if name not in known and (message := f"the {kind} {name!r} is unknown") not in self._given:
                spelling = str(name).strip().lower()
                likely = [ours for ours in known if spelling in _OTHER_NAMES.get(ours, ())]
                likely += difflib.get_close_matches(spelling, known, n=1)
                self.warn(f"{message}, and is ignored" + (f"; did you mean {likely[0]!r}?" if likely else ""))
                self._given.add(message)

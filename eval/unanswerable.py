"""Questions whose answer has been taken out of the memory."""

import logging
from collections.abc import Iterable

from hmgen.errors import InputError
from hmgen.records import Record
from hmgen.text.tokens import fold

log = logging.getLogger(__name__)


def without_answers(records: Iterable[Record], equivalent_keys: list[list[str]]) -> list[Record]:
    """Return the same questions, with no slot of the asked relation or of its equivalents."""
    groups = [set(map(fold, keys)) for keys in equivalent_keys]
    emptied, untouched, still_held = [], 0, 0
    for record in records:
        if not record.relation:
            raise InputError(f"record {record.id} has no relation, so its answer's slots are not known")
        asked = fold(record.relation)
        described = [group for group in groups if asked in group]
        memory = [slot for slot in record.memory if fold(slot.key) not in {asked}.union(*described)]
        untouched += len(memory) == len(record.memory)
        still_held += not described and any(fold(slot.value) in map(fold, record.answers) for slot in memory)
        emptied.append(
            record.model_copy(update={"memory": memory, "answers": [], "references": [], "must_mention": []})
        )
    if untouched:
        log.warning(
            "%d records have no slot under their relation, so nothing is removed from them", untouched
        )
    if still_held:
        log.warning("%d records keep an answer under a key that the run has as no equivalent", still_held)
    return emptied

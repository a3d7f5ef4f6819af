"""What the faithful model is taught from a record."""

import jax
import numpy as np
import pytest
from support import pad, read_training_set, write_lines

from hmgen.models import family_of
from hmgen.models.examples import longest
from hmgen.models.facts.batch import SLOT
from hmgen.models.faithful import augmentation
from hmgen.records import Record
from hmgen.token_ids import UNKNOWN
from hmgen.train.config import resolve

MEMORY = [["movie", "Tin"], ["written_by", "Ida"], ["writer", "Ida"], ["directed_by", "Ida"]]
MEMORY += [["written_by", "Bo"], ["actor", "Cleo"], ["has_tags", "boats"], ["has_tags", "fog"]]
ASKED = {"question": "who wrote Tin?", "relation": "written_by", "answers": ["Ida", "Bo"], "memory": MEMORY}
ENRICHED = "Tin stars Cleo."  # A writer sees the slots that were not asked for only if references add facts.
CONFIG = resolve("default", None, {"relations": "films", "plain_words": ["CEO"]}).model
NEURAL_PICKER = resolve("default", None, {"relations": "films", "facts": False}).model


@pytest.fixture
def read(tmp_path):
    def read(*references, config=CONFIG, **fields):
        path = write_lines(tmp_path / "train.jsonl", [ASKED | fields | {"references": references}])
        examples, vocabulary, _ = read_training_set(path, config)
        rows = [examples[n] for n in range(len(examples))]
        return jax.device_put(pad(rows, len(rows), longest(rows), config)), vocabulary

    return read


def slots(batch, flags, row=0):
    return np.flatnonzero(np.asarray(flags & (batch.items.kind == SLOT))[row]).tolist()


def writing(batch):
    return augmentation.writer_view(batch, augmentation.no_noise(batch, CONFIG), CONFIG)


def test_only_answers_that_the_reference_gives_with_a_fitting_verb_are_required(read):
    texts = ["Tin was written by Bo and Ida.", "Tin was written by Bo.", "Tin was directed by Ida."]
    batch, _ = read(*texts, ENRICHED)
    view, is_faulty = writing(batch)
    assert [slots(batch, view.required, row) for row in range(3)] == [[1, 2, 4], [4], []]
    assert not is_faulty.any()
    assert slots(batch, batch.items.other_role > 0, 2) == [1, 2]  # so "directed by" cites directed_by


def test_a_reference_that_invents_miscasts_or_repeats_is_marked(read):
    texts = [
        "It stars Cleo.",
        "It stars Cleo and Otto.",
        "It stars Cleo and Bo.",
        "Cleo is Cleo.",
        "It is 3.",
    ]
    assert writing(read(*texts)[0])[1].tolist() == [False, True, True, True, True]


def test_a_miscast_name_is_not_taught_as_a_copy(read):
    batch, _ = read("It stars Cleo and Bo.")
    assert batch.targets[0, 2] < 0 and batch.targets[0, 4] == UNKNOWN


def test_the_vocabulary_has_no_name_number_or_word_of_values(read):
    texts = [
        "It is a Danish film of 1999 with two boats.",
        "Its CEO is in the dark fog.",
        "Some Dark fog, dark.",
    ]
    _, vocabulary = read(*texts, *["It is dark fog."] * 2, memory=[["tag", "dark fog"]])
    words = {word.strip() for word in vocabulary.words.strings}
    assert words == {
        "it",
        "is",
        "a",
        "film",
        "of",
        "with",
        "boats",
        ".",
        "its",
        "ceo",
        "in",
        "the",
        "some",
        ",",
    }
    assert vocabulary.statistics.casing["ceo"] == "CEO"


def test_omitted_tags_are_added_in_a_sentence_of_their_own(read):
    batch, vocabulary = read("Tin has fog.", ENRICHED, relation="has_tags", answers=["fog", "boats"])
    assert slots(batch, writing(batch)[0].required) == [6, 7] and " tagged " in vocabulary.words


def test_an_added_tag_does_not_teach_that_a_name_is_written_in_lower_case(read):
    memory = [["has_tags", "cleo"], ["actor", "Cleo"]]
    assert not read("It is old.", relation="has_tags", answers=["cleo"], memory=memory)[1].lower_case


@pytest.mark.parametrize(
    ("fields", "draw", "hidden", "answers"),
    [
        ({}, 1, [], [1, 2, 4]),
        ({}, 0, [1, 2, 4], []),
        ({}, 1.2 * CONFIG.unanswerable, [1, 4], [2]),
        ({"relation": None}, 0, [1, 2, 3, 4], []),
    ],
)
def test_a_neural_picker_also_meets_memories_without_the_answer(read, fields, draw, hidden, answers):
    batch, _ = read("Tin was written by Bo.", config=NEURAL_PICKER, **fields)
    noise = augmentation.no_noise(batch, NEURAL_PICKER)
    view, is_answer = augmentation.picker_view(batch, noise._replace(row=draw * noise.row), NEURAL_PICKER)
    assert (slots(batch, ~view.visible), slots(batch, is_answer & view.visible)) == (hidden, answers)


def test_a_date_is_offered_only_in_the_forms_that_references_use(read):
    _, vocabulary = read("It came on 25 June 1982.", memory=[["day", "1982-06-25"]])
    featuriser = family_of("faithful").for_training(
        Record(memory=[["day", "2001-03-02"]]), vocabulary, CONFIG
    )
    assert set(featuriser.aliases) == {"2001 - 03 - 02", "2 march 2001"}

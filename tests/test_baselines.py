import pytest

from hmgen.eval.baselines import BASELINES
from hmgen.records import Record

RECORD = Record(
    relation="written_by",
    memory=[
        ("starred_actors", "Ivo Lantry"),
        ("movie", "Fog"),
        ("directed_by", "Ida Quill"),
        ("written_by", "Ida Quill"),
        ("starred_actors", "Cleo Nash"),
        ("release_year", "1997"),
        ("has_genre", "Drama"),
        {"key": "actor", "value": "Pia Dorn", "source": "ie"},
    ],
    answers=["Ida Quill"],
    references=["First.", "Second."],
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dump", "Ivo Lantry, Fog, Ida Quill, Cleo Nash, 1997, Drama, Pia Dorn"),
        ("template", "Fog was written by Ida Quill."),
        (
            "template-lead",
            "Fog is a 1997 drama film written and directed by Ida Quill "
            "and starring Cleo Nash and Ivo Lantry.",
        ),
        ("references", "First."),
    ],
)
def test_each_baseline_text(name, text):
    assert BASELINES[name](RECORD) == text


@pytest.mark.parametrize("name", ["dump", "template", "template-lead"])
def test_no_floor_reads_answers_or_references(name):
    changed = RECORD.model_copy(update={"answers": ["Cleo Nash"], "references": []})
    assert BASELINES[name](changed) == BASELINES[name](RECORD)


def test_an_empty_memory_works():
    texts = [baseline(Record(relation="directed_by", memory=[])) for baseline in BASELINES.values()]
    assert texts == [*[""] * 5, BASELINES["constant"](RECORD)] and texts[-1].startswith("the of a")


def test_the_template_suits_any_domain():
    memory = [("topic", "Elm Desk"), ("release_year", "2019"), ("madeBy", "Ida"), ("madeBy", "Bo Jr.")]
    assert (
        BASELINES["template"](Record(memory=memory, relation="MadeBy"))
        == "Elm Desk is made by Bo Jr. and Ida."
    )
    assert (
        BASELINES["template"](Record(memory=memory[:2], relation="price"))
        == "The release year of Elm Desk is 2019."
    )
    assert (
        BASELINES["template-lead"](Record(memory=[{"subject": "Tin", "key": "has_CEO", "value": "Bo"}]))
        == "The CEO of Tin is Bo."
    )

import pytest

from hmgen import InputError
from hmgen.data_pipelines.sources.films.roles import wrong_roles
from hmgen.eval.faithfulness import unsupported
from hmgen.eval.metrics import score, score_predictions
from hmgen.eval.unanswerable import without_answers
from hmgen.records import Prediction, Record
from hmgen.train.config import resolve

MEMORY = [("movie", "Tin"), ("directed_by", "Ida Quill"), ("director", "Ida Quill"), ("writer", "Bo Rask")]
MEMORY += [("actor", "Cleo Nash"), ("genre", "crime drama"), ("premiere", "1982-06-25"), ("imdbRank", "3")]
FILM = Record(question="who made Tin for Acme?", memory=MEMORY, answers=["Ida Quill"], relation="directed_by")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Tin is a drama by Quill, for Acme, out on June 25, 1982. Its IMDb rank is three.", []),
        ("Tin is a 1983 Australian supernatural drama.", ["1983", "Australian", "supernatural"]),
        ("tin is a french film in two parts .", ["french", "two"]),
        ("Otto Brel directed it. Later it won an Oscar.", ["Otto", "Brel", "Oscar"]),
        ("Its rank is -3.", ["-3"]),
        ("Brel made Tin. Filmed by Quill.", ["Brel"]),
        ("Starring Cleo Nash, it is by Quill. Oslo is where.", ["Oslo"]),
        ("", []),
    ],
)
def test_unsupported_names_numbers_nationalities_and_genres(text, words):
    assert unsupported(FILM, text) == words


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Tin was directed by Ida Quill, written by Bo Rask and stars Cleo Nash.", []),
        ("Tin was written and directed by Ida Quill.", [("ida quill", "writer")]),
        ("It stars Cleo Nash, with Bo Rask.", [("bo rask", "actor")]),
        ("The director of Tin is Bo Rask.", [("bo rask", "director")]),
        ("Cleo Nash and Bo Rask wrote the script.", [("cleo nash", "writer")]),
        ("Ida Quill directed Tin, which Cleo Nash liked.", []),
        ("It stars Cleo Nash as a friend of Ida Quill.", []),
    ],
)
def test_wrong_roles(text, wrong):
    assert wrong_roles(FILM, text) == wrong


def test_the_shares_are_of_outputs_and_roles_are_only_for_films():
    scores = score([FILM] * 4, ["Tin stars Ida Quill and Bo Rask.", "A Danish war film.", "Tin.", "Tin."])
    assert (scores["wrong_role"], scores["unsupported"]) == (25, 25)
    assert score([Record(memory=[("actor", "Bo")])], ["Directed by Bo."])["wrong_role"] is None


def test_an_answer_under_another_verb_is_not_in_the_asked_role():
    texts = ["Directed by Ida Quill.", "Written by Ida Quill.", "Tin."]
    assert score([FILM] * 3, texts)["asked_role"] == 50


def test_picks_are_scored_as_values():
    made = [Prediction(text="", picks=picks, no_answer=not picks) for picks in ([1, 2], [1, 3], [])]
    scores = score_predictions([FILM] * 3, made)
    assert (scores["pick_f1"], scores["no_answer"]) == pytest.approx((200 * 2 / 6, 100 / 3))
    assert score_predictions([FILM], [Prediction(text="")])["pick_f1"] is None
    with pytest.raises(InputError, match="picks a slot"):
        score_predictions([FILM], [Prediction(text="", picks=[99])])


def test_complete_bleu_leaves_out_the_references_that_omit_an_answer():
    omits, holds = "Tin is a crime drama of note.", "Tin was directed by Ida Quill."
    scores = score([FILM.model_copy(update={"references": [omits, holds]})], [omits])
    assert scores["bleu"] == pytest.approx(100) and scores["bleu_complete"] < 20


def test_a_question_is_made_unanswerable_by_removing_its_relation_and_the_runs_equivalents(caplog):
    def keys(record, equivalents):
        return [slot.key for slot in without_answers([record], equivalents)[0].memory][:3]

    assert keys(FILM, resolve("demo").model.equivalent_keys()) == ["movie", "writer", "actor"]
    shouted = FILM.model_copy(update={"relation": "Directed_By"})
    assert keys(shouted, []) == ["movie", "director", "writer"] and "keep an answer" in caplog.text
    assert keys(shouted, [["Writer", "DIRECTED_BY"]]) == ["movie", "director", "actor"]

import random
import re

import pytest

from hmgen.data_pipelines.sources.films.answer_patterns import fill, pattern_groups, write_answer
from hmgen.data_pipelines.sources.films.film import RELATIONS, Film, Question, ranked_slots
from hmgen.records import Record


def answers_to(pattern, relation, film, draws=150):
    question = Question("1", pattern, relation, film, film.facts[relation], "train")
    aliases = Record(memory=ranked_slots(film)).aliases()
    return [write_answer(question, aliases, random.Random(seed)) for seed in range(draws)]


def test_there_are_enough_patterns_and_each_is_well_formed():
    groups = pattern_groups()
    assert set(groups) == set(RELATIONS)
    assert len({pattern for cues in groups.values() for group in cues.values() for pattern in group}) >= 194
    for relation, cues in groups.items():
        assert list(cues)[-1] == ""
        for pattern in (pattern for group in cues.values() for pattern in group):
            fields = re.findall(r"\{(\w+)\}", pattern)
            assert "answer" in fields and len(fields) == len(set(fields)), pattern
            assert set(fields) <= {"film", "answer", *RELATIONS} - {relation}, pattern
            assert re.fullmatch(r"[A-Z][\w ,]*\.", fill(pattern, dict.fromkeys(fields, ("X",)))), pattern


@pytest.mark.parametrize(
    ("pattern", "answers", "text"),
    [
        ("It is a {answer} film.", ["action"], "It is an action film."),
        ("It is a {answer} film.", ["1895"], "It is an 1895 film."),
        ("It is a {answer} film.", ["university"], "It is a university film."),
        ("It is a {answer} film.", ["1985"], "It is a 1985 film."),
        ("Its [star is|stars are] {answer}.", ["Bram Jr."], "Its star is Bram Jr."),
        ("Its [star is|stars are] {answer}.", ["Cy", "bo", "Al"], "Its stars are Al, bo and Cy."),
        ("It is {answer}.", ["{film} [a|b] \\1"], "It is {film} [a|b] \\1."),
    ],
)
def test_the_words_around_a_value_agree_with_it(pattern, answers, text):
    assert fill(pattern, {"answer": answers}) == text


def test_a_second_fact_never_repeats_an_answer():
    film = Film("Fog", {"directed_by": ["Ida Quill"], "written_by": ["Ida Quill"], "release_year": ["1997"]})
    texts = answers_to("{film} was written by whom?", "written_by", film)
    assert {text.count("Ida Quill") for text in texts} == {1}
    assert any("1997" in text for text in texts)


def test_an_answer_that_is_also_the_title_gets_a_pronoun():
    texts = answers_to("describe {film}", "has_tags", Film("Fog", {"has_tags": ["fog"]}), draws=20)
    assert {text.lower().count("fog") for text in texts} == {1}


def test_no_sentence_starts_in_lower_case():
    texts = answers_to("who directed {film}?", "directed_by", Film("eFog", {"directed_by": ["bell Quill"]}))
    assert all(text[0].isupper() for text in texts)


def test_answers_mostly_echo_the_question():
    film = Film("Fog", {"written_by": ["Ida Quill"]})
    cued = answers_to("whose screenplay is {film}?", "written_by", film)
    uncued = answers_to("who wrote {film}?", "written_by", film)
    assert sum("screenplay" in text for text in cued) > 100
    assert 0 < sum("screenplay" in text for text in uncued) < 20

"""A text is used only if each of its facts can be read back from it."""

import pytest

from hmgen.decoding.drafts import Draft
from hmgen.decoding.rendering import Piece, render
from hmgen.models.facts.fact_statistics import MANY_KEYS
from hmgen.models.facts.nodes import ContentPlan
from hmgen.models.facts.readback import lexicalisations
from hmgen.models.facts.readback.fallbacks import Fallbacks, Part
from hmgen.models.facts.readback.links import Facts
from hmgen.models.facts.readback.reader import Reader
from hmgen.models.facts.template_sentences import template_sentences
from hmgen.records import Record
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import find_mentions, fold, tokenize
from hmgen.text.vocabulary import Index, Vocabulary

GROUNDING = Grounding(
    longest_lists={"directed_by": 1, "written_by": 1, "genre": 1, "tag": 1}, words_new_keys=False
)
VOCABULARY = Vocabulary(Index([" a ", " is "]), Index(), Index(), Index())
TAUGHT = [
    ("directed_by", "Al", "Tin was directed by Al."),
    ("directed_by", "Al", "Al directed Tin."),
    ("written_by", "Bo", "Tin was written by Bo."),
    ("written_by", "Bo", "Tin was penned by Bo."),
    ("genre", "drama", "Tin is a drama film."),
    ("tag", "silent", "Tin is a silent film."),
    *[("tag", "boats", "Tin is tagged boats.")] * 3,
]
COUNTED = lexicalisations.learned(
    [Record(memory=[("movie", "Tin"), (key, value)], references=[text]) for key, value, text in TAUGHT],
    GROUNDING,
)
READER = Reader(GROUNDING, GROUNDING.longest_lists, COUNTED)
FILM = [("movie", "Livid"), ("directed_by", "Ida"), ("written_by", "Cleo"), ("genre", "noir")]
FILM = Record(
    memory=[*FILM, ("tag", "mexico"), ("tag", "silent"), ("written_by", "Eve"), ("directed_by", "Eve")]
)
INN = [("Tin Inn", "designer", "Ida"), ("Tin Inn", "roomCount", "12"), ("Ida", "homeTown", "Ely")]
INN = Record(memory=[dict(zip(("subject", "key", "value"), fact, strict=True)) for fact in INN])


def pieces_of(text, record):
    names = {
        fold(s.subject): Piece("subject", n, s.subject) for n, s in enumerate(record.memory) if s.subject
    }
    names |= {fold(s.value): Piece("value", n, s.value) for n, s in enumerate(record.memory)}
    tokens = tokenize(text, find_mentions(text, {name: name for name in names}))
    return [Piece("vocabulary", None, t.lower()) if isinstance(t, str) else names[t.value] for t in tokens]


def text_of(pieces, record):
    return render(pieces, record.memory, VOCABULARY, capitalise=True)[0]


def misplaced(text, record, reader=READER):
    pieces = pieces_of(text, record)
    return {pieces[place].text for place in reader.read(Facts(record, GROUNDING), pieces, ()).misplaced} - {
        "Tin Inn"
    }


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("The designer of Tin Inn is Ida.", ""),
        ("Ida is the designer of Tin Inn.", ""),
        ("Ida designed Tin Inn, whose room count is 12.", ""),
        ("Tin Inn has a room count of 12 and was designed by Ida, whose home town is Ely.", ""),
        ("Tin Inn's designer is Ida. Its room count is 12.", ""),
        ("Tin Inn has 12 rooms.", ""),
        ("Tin Inn, the designer of which is Ida, has a room count of 12.", ""),
        ("Tin Inn was designed by Ida. The designer's home town is Ely.", ""),
        ("Tin Inn is the designer of Ida.", "Ida"),
        ("Tin Inn has 12 floors.", "12"),
        ("Tin Inn has a room count of 12 and is the home town of Ida.", "Ida"),
        ("Tin Inn designed Ida.", "Ida"),
        ("Ely and Ida are the designers of Tin Inn.", "Ely"),
        ("Ida built Tin Inn.", "Ida"),
        ("Ida did not design Tin Inn.", "Ida"),
        ("Tin Inn is a 12 room count.", "12"),
        ("The room count of Tin Inn is 12 metres.", "12"),
        ("The room count of Tin Inn is Ida and the designer is 12.", "12 Ida"),
        ("Tin Inn was designed by Ida, whose room count is 12.", "12"),
        ("Tin Inn was designed by Ida. The home town is Ely.", "Ely"),
        ("Tin Inn was designed by Ida, 12.", "12"),
        ("Tin Inn was designed by Ida, whose home town is Ely and the room count is 12.", "12"),
    ],
)
def test_a_new_key_must_be_put_in_its_own_words_and_of_its_own_subject(text, wrong):
    assert misplaced(text, INN) == {*wrong.split()}


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Livid is a noir film directed by Ida and penned by Cleo.", ""),
        ("Livid was written and directed by Eve.", ""),
        ("Ida directed Livid. It is a silent film.", ""),
        ("Livid is tagged mexico.", ""),
        ("Livid was written and directed by Ida.", "Ida"),
        ("Livid was directed by Ida and Cleo.", "Cleo"),
        ("Livid was penned by Ida.", "Ida"),
        ("Livid directed Ida.", "Ida"),
        ("It was directed by Livid and Ida.", "Livid"),
        ("Livid was not directed by Ida.", "Ida"),
        ("Livid was penned by the one penned by Cleo.", "Cleo"),
        ("Livid is a mexico film.", "mexico"),
        ("Livid is a dish directed by Ida.", "Livid"),
    ],
)
def test_a_trained_key_must_be_put_as_the_references_put_it(text, wrong):
    assert misplaced(text, FILM) == {*wrong.split()}


def taught(facts, text, times=3):
    memory = [dict(zip(("subject", "key", "value"), fact, strict=True)) for fact in facts]
    return [Record(memory=memory, references=[text])] * times


def test_a_bare_preposition_must_not_fit_a_nearer_subject():
    facts = [("Tin Inn", "town", "Ely"), ("Tin Inn", "owner", "Brel"), ("Brel", "town", "Rye")]
    records = taught(facts[:1], "Tin Inn is in Ely.") + taught(facts[1:2], "Tin Inn is run by Brel.")
    reader = Reader(GROUNDING, {"town", "owner"}, lexicalisations.learned(records, GROUNDING))
    [record] = taught(facts, "", 1)
    assert misplaced("Tin Inn is in Ely and is run by Brel.", record, reader) == set()
    assert misplaced("Tin Inn is run by Brel, in Ely.", record, reader) == {"Ely"}


def test_a_value_that_only_names_the_topic_is_cited_to_the_topic():
    record = Record(memory=[("movie", "Livid"), ("directed_by", "Ida"), ("tag", "Livid")])
    pieces = pieces_of("Livid was directed by Ida.", record)
    found = READER.read(Facts(record, GROUNDING), pieces, ())
    assert (pieces[0].slot, found.pieces[0].slot, found.slots) == (2, 0, {0, 1})


def test_a_verb_belongs_to_the_subject_of_its_own_clause():
    facts = [
        ("Al", "club", "Rye"),
        ("Rye", "season", "1990"),
        ("Rye", "manager", "Bo"),
        ("Al", "born", "Ely"),
    ]
    facts += [("Ely", "leader", "Cy"), ("Al", "died", "Kent")]
    texts = ["Al plays for Rye.", "Rye is in 1990.", "Rye is managed by Bo.", "Ely, where Al was born."]
    texts += ["Cy leads Ely.", "Al died in Kent."]
    records = [one for fact, text in zip(facts, texts, strict=True) for one in taught([fact], text)]
    records += taught([facts[3], ("Al", "year", "1950")], "Ely, where Al was born in 1950.")
    reader = Reader(GROUNDING, {key for _, key, _ in facts}, lexicalisations.learned(records, GROUNDING))
    [record] = taught(facts, "", 1)
    assert misplaced("Al plays for Rye, which is in 1990 and is managed by Bo.", record, reader) == set()
    assert "Bo" in misplaced("Al plays for Rye in 1990 and is managed by Bo.", record, reader)
    for text, is_read in [("Al was born.", True), ("Al died in Kent.", False)]:
        found = reader.read(Facts(record, GROUNDING), pieces_of(f"Cy leads Ely, where {text}", record), ())
        assert (3 in found.slots) == is_read


def test_the_items_of_a_list_are_read_by_its_verb_and_not_by_their_commas():
    tags = [("movie", "Tin"), *(("tag", tag) for tag in ("fog", "boats", "rain"))]
    records = [Record(memory=tags, references=["Tin is tagged fog, boats and rain."])] * 3
    records += [Record(memory=[*tags, ("actor", "Al")], references=["Tin is with Al, fog."])]
    records += [Record(memory=[("movie", "Tin"), ("actor", "Al")], references=["The film stars Al."])] * 3
    reader = Reader(GROUNDING, {"tag", "actor"}, lexicalisations.learned(records, GROUNDING))
    assert misplaced("Tin is tagged rain, fog and boats.", records[0], reader) == set()
    assert misplaced("The film stars rain, fog and boats.", records[0], reader) == {"rain", "fog", "boats"}
    assert misplaced("The film stars Al, fog.", records[3], reader) == {"fog"}


def test_a_trained_key_of_one_word_counts_as_new_among_new_keys():
    series, trained = ("Tin", "series", "Alba"), {"series", "town", *(f"key{n}" for n in range(MANY_KEYS))}
    counted = lexicalisations.learned(taught([series], "Tin appears in Alba."), GROUNDING)
    reader = Reader(GROUNDING, trained, counted)
    [familiar], [strange] = (taught([series, ("Tin", key, "4")], "", 1) for key in ("town", "score"))
    assert misplaced("Tin appears in Alba.", familiar, reader) == set()
    assert "Alba" in misplaced("Tin appears in Alba.", strange, reader)
    assert misplaced("The series of Tin is Alba.", strange, reader) == set()


def test_a_kind_of_thing_may_be_said_only_of_a_subject_that_references_called_so():
    records = taught([("Bakso", "town", "Ely")], "Bakso is a dish. It is in Ely.")
    records += taught([("Tin", "town", "Rye")], "Tin is in Rye.", 9)
    reader = Reader(GROUNDING, {"town"}, lexicalisations.learned(records, GROUNDING))
    assert misplaced("Bakso is a dish. It is in Ely.", records[0], reader) == set()
    assert misplaced("Tin is a dish. It is in Rye.", records[-1], reader) == {"Tin"}


def test_a_template_spells_a_value_as_references_do_unless_two_would_look_alike():
    records = taught([("Al", "born", "1982-06-05")], "Al was born on June 5, 1982.")
    styles = lexicalisations.learned(records, GROUNDING)[lexicalisations.STYLES]

    def text(**facts):
        record = Record(memory={"topic": "Tin"} | facts)
        [sentence] = template_sentences(record, GROUNDING, range(len(record.memory)), True, styles)
        return text_of(sentence, record)

    assert text(launch="1901-02-03") == "The launch of Tin is February 3, 1901."
    assert "1901-02-03" in text(launch="1901-02-03", motto="February 3, 1901")


def test_a_stored_run_with_no_counts_still_refuses_another_keys_word():
    reader = Reader(GROUNDING, GROUNDING.longest_lists, {})
    assert misplaced("Livid is a noir film written and directed by Ida.", FILM, reader) == {"Ida"}
    assert misplaced("Livid is a noir film written and directed by Eve.", FILM, reader) == set()


def test_a_value_cites_the_fact_that_it_is_read_as():
    assert READER.read(Facts(FILM, GROUNDING), pieces_of("Livid was penned by Eve.", FILM), ()).slots == {
        0,
        6,
    }


def taken(record, plan, *texts, attempt=1):
    part = Part(Facts(record, GROUNDING), [])
    Fallbacks(READER).take(part, plan, [Draft(pieces_of(text, record), 0, True) for text in texts], attempt)
    return part, [text_of(one.draft.pieces, record) for one in part.texts(0)]


def test_the_next_candidate_comes_first_then_smaller_groups_and_last_a_template():
    plan = ContentPlan(required=frozenset({0, 1, 2}), others=frozenset())
    wrong, right = "Livid was directed by Ida and Cleo.", "Livid was directed by Ida and written by Cleo."
    part, texts = taken(FILM, plan, wrong, right)
    assert (part.fallback, texts, part.waiting) == ("candidate", [right], [])
    part, texts = taken(FILM, plan, wrong)
    assert (part.fallback, texts) == ("groups", ["Livid was directed by Ida."])
    [smaller] = part.waiting
    assert smaller.required == {0, 2} and not part.for_templates
    part, texts = taken(FILM, smaller, "Livid was directed by Cleo.", attempt=2)
    assert (texts, part.waiting, part.for_templates) == ([], [], {2})


def test_an_optional_fact_that_fails_is_left_out():
    plan = ContentPlan(required=frozenset({1}), others=frozenset(range(8)))
    part, texts = taken(FILM, plan, "Livid is a mexico film directed by Ida.")
    assert (texts, part.waiting) == ([], [plan._replace(hidden=frozenset({4}))])


@pytest.mark.parametrize(
    ("facts", "text"),
    [
        ({"town": "Ely", "cook": ["Al", "Bo"]}, "The town of Tin is Ely, and the cooks are Al and Bo."),
        (
            {"built_by": "Al", "opened": "1901", "has_pool": "no"},
            "Tin was built by Al, was opened in 1901 and has no pool.",
        ),
        ({"% of votes": "45", "Goals for": "3"}, "For Tin, “% of votes” is 45 and “Goals for” is 3."),
    ],
)
def test_a_template_loses_no_word_or_mark_of_its_key(facts, text):
    record = Record(memory={"topic": "Tin"} | facts)
    [sentence] = template_sentences(record, GROUNDING, range(len(record.memory)), True, {})
    assert text_of(sentence, record) == text

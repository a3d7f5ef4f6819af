"""The guarantees hold for random weights and memories. Each is checked on the text, as a user sees it."""

import re
from collections import Counter
from functools import cache

import jax
import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import answerer_of, config_of, first_params

from hmgen.models.facts.answerer import FactAnswerer
from hmgen.records import Record
from hmgen.records.prediction import NO_ANSWER
from hmgen.text.grounding import Grounding
from hmgen.text.tokens import find_mentions, fold
from hmgen.text.vocabulary import Index, Vocabulary
from hmgen.token_ids import END

LIMIT = 14
PLAIN = [" the ", " a ", " war ", " film ", " and ", " of ", ", ", ". ", " (", ") ", ' "', '" ', "-"]
INVENTED = [" Zorro ", " French ", " 1999 ", " seven ", " NASA "]
# Many can be spelled from the words above, or from each other.
VALUES = ["war", "War Film", "the war", "film of the war", "Ida", "Quill", "Ida Quill", "Quill and Ida", "7"]
VALUES += ["An Ida", "Bo Rask Jr.", "黒澤", "Ida, Quill", "1982-06-25"]
SLOT = st.fixed_dictionaries(
    {"key": st.sampled_from(["cast", "war_film", "oddKey"]), "value": st.sampled_from(VALUES)},
    optional={"subject": st.sampled_from(VALUES[4:7])},
)
FORMS = {"1982-06-25": ["June 25, 1982"], "Bo Rask Jr.": ["Bo Rask"]}
LARGEST = Record(memory=[["cast", f"P{n}"] for n in range(16)])  # One shape, so one compilation.


@st.composite
def records(draw):
    memory = [slot | {"forms": FORMS.get(slot["value"], [])} for slot in draw(st.lists(SLOT, max_size=6))]
    question = draw(st.sampled_from(["", "who (the war)?", "Quill Ida film"]))
    required = [slot["value"] for slot in memory if draw(st.booleans())]
    return Record(question=question, memory=memory, must_mention=required[:4])


@cache
def untrained(name, mentions):
    # The faithful model's vocabulary is made without names and numbers: test_fact_guarantees.py learns one.
    words = PLAIN if name == "faithful" else [*PLAIN, *INVENTED, " The ", " War "]
    grounding = Grounding() if name == "faithful" else None
    vocabulary = Vocabulary(Index(words), Index(["who"]), Index(["cast"]), Index(), grounding=grounding)
    own = {"graph_layers": 1} if name == "faithful" else {"hash_buckets": 31}
    config = config_of(name, width=6, max_tokens=LIMIT, mentions=mentions, **own)
    return config, vocabulary, first_params(config, vocabulary)


class Unread(FactAnswerer):
    """Reading back would put a template in the place of each random text, and hide what the masks permit."""

    def _restates_question(self, selection):
        return True


def random_answerer(name, seed, mentions="once"):
    """From weights that never end to ones that end at once, and from all words to all copies."""
    config, vocabulary, params = untrained(name, mentions)
    rng = np.random.default_rng(seed)
    params = jax.tree.map(lambda x: np.float32(x + rng.normal(size=x.shape)), params)
    decoder = params.get("decoder")
    (decoder["g"]["bias"] if decoder else params["b_g"])[0] += rng.choice([-150, 0, 0, 150])
    words = decoder["pN"]["bias"] if decoder else params["b_words"]
    words[END] += rng.choice([-30, 0, 30])
    words[vocabulary.words.id(" (") :][:4] += rng.choice([0, 4])
    return (Unread if decoder else answerer_of)(config, vocabulary, params)


def answers(answerer, some, **options):
    return list(answerer.answer_all([LARGEST, *some], batch_size=8, **options))[1:]


def repeats_a_fact(record, prediction):
    """Two facts may share a value, and a single word is a word unless it is cited."""
    spans = [*prediction.copies, *(span for span in prediction.borrowed if span.source == "subject")]
    cited = {place for span in spans for place in range(span.start, span.end)}
    rest = "".join("|" if place in cited else letter for place, letter in enumerate(prediction.text))
    spelt_out = find_mentions(rest, {text: value for text, value in record.aliases().items() if " " in text})
    return spelt_out or len({copy.slot for copy in prediction.copies}) < len(prediction.copies)


def faults(record, prediction, has_facts):
    text, aliases = prediction.text, record.aliases()
    if has_facts:
        aliases = {fold(s.subject): fold(s.subject) for s in record.memory if s.subject} | aliases
    said = Counter(mention.value for mention in find_mentions(text, aliases))
    required = {fold(value) for value in record.must_mention}
    missing = {fold(value) for value in prediction.missing}
    assert required - said.keys() <= missing and not missing & said.keys()
    for slot in (record.memory[pick] for pick in prediction.picks or []):
        assert {fold(slot.value), fold(slot.subject or "")} & (said.keys() | missing)
    for copy in prediction.copies:
        slot = record.memory[copy.slot]
        assert text[copy.start : copy.end].lower() in [form.lower() for form in (slot.value, *slot.forms)]
    marks = re.sub(r"[^()]", "", text)
    found = {
        "omits": prediction.missing and len(required) + len(prediction.picks or []) <= 4,
        "repeats": repeats_a_fact(record, prediction) if has_facts else max(said.values(), default=0) > 1,
        "invents": any(word.strip() in text for word in INVENTED),
        "brackets": re.search(r"\(\W*\)", text) or marks != "()" * (len(marks) // 2) or text.count('"') % 2,
        "cut off": prediction.truncated or not re.search(r'(\w|[)"]|Jr\.)[.?][)"]?$', text),
    }
    return {name for name, is_there in found.items() if is_there}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("faithful", {"beam": 1}),
        ("faithful", {"n_best": 3}),
        ("hs-cumuattn", {"beam": 1}),
        ("genqa", {"beam": 3}),
        ("genqa", {"temperature": 2}),
    ],
    ids=str,
)
@settings(max_examples=60, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32), some=st.lists(records(), min_size=7, max_size=7))
def test_no_answer_omits_repeats_invents_or_is_cut_off(name, options, seed, some):
    found = answers(random_answerer(name, seed), some, **options, guarantees=True)
    for record, prediction in zip(some, found, strict=True):
        for one in [
            prediction,
            *(prediction.model_copy(update=dict(a)) for a in prediction.alternatives or []),
        ]:
            assert faults(record, one, name == "faithful") == set(), (one.text, one.missing, record.memory)
        assert np.isfinite(prediction.log_prob)
        assert (prediction.text == NO_ANSWER) == bool(prediction.no_answer and not record.must_mention)


def test_without_the_guarantees_the_same_checks_find_every_fault():
    record = Record(memory=[["cast", value] for value in VALUES[:6]], must_mention=["Ida"])
    found = [
        faults(record, answers(random_answerer("genqa", seed), [record] * 7)[0], False) for seed in range(40)
    ]
    assert set().union(*found) == {"omits", "repeats", "invents", "brackets", "cut off"}


@pytest.mark.parametrize(("name", "said"), [("faithful", 16), ("hs-cumuattn", LIMIT // 2)])
def test_what_cannot_fit_gets_more_sentences_or_is_listed_like_what_is_not_in_the_memory(name, said):
    crowd = LARGEST.model_copy(update={"must_mention": [slot.value for slot in LARGEST.memory]})
    stranger = Record(memory=[["cast", "Ida"]], must_mention=["Zed", "ida"])
    for seed in range(5):
        first, second, *_ = answers(random_answerer(name, seed), [crowd, *[stranger] * 6], guarantees=True)
        assert len(first.copies) == said and len(first.missing) == 16 - said
        assert second.missing == ["Zed"] and "Ida" in second.text


def test_a_graph_may_say_a_value_once_for_each_of_its_facts():
    facts = [("Ida", "Quill"), ("Ida", "Tin"), ("Tin", "Oslo"), ("Ida", "Bo")]
    record = Record(memory=[{"subject": s, "key": "cast", "value": v} for s, v in facts])
    most = Counter()
    for seed in range(100):
        prediction = answers(random_answerer("faithful", seed, "per_fact"), [record] * 7)[0]
        most |= Counter(re.findall("Ida|Quill|Tin|Oslo|Bo", prediction.text))
        subjects = [prediction.text[b.start : b.end] for b in prediction.borrowed if b.source == "subject"]
        assert subjects == ["Ida"] * prediction.text.count("Ida")
    assert most == {"Ida": 3, "Tin": 2, "Quill": 1, "Oslo": 1, "Bo": 1}

"""Questions over a whole table, to a planner that was trained from its keys and a few answers alone."""

import json
import tarfile
from pathlib import Path

import numpy as np
import pytest
from commands import command
from hypothesis import given, settings
from hypothesis import strategies as st

import hmgen
from hmgen.planning.answering import Options
from hmgen.planning.index import FactIndex
from hmgen.planning.quantities import quantity
from hmgen.planning.queries import Operation, Plan, Query, Result
from hmgen.records import Record, read_records
from hmgen.text.english import word_set

KITES = """name,price,weight_g,launched,in_stock,maker,painter,colour,colour,country
Alba Delta,$40.00,310,2019-05-01,yes,Gust Works,Ida Quill,red,teal,
Alba Box,"$1,200.50",950,2016-02-11,no,Gust Works,Bo Rask,teal,,
Brio Delta,$95.00,310,2021-07-30,yes,Sky & Co,Ida Quill,plum,red,
Brio Box 2,$40.00,720,2019-12-24,no,Sky & Co,Cleo Nash,plum,,
Cora Sled,$18.25,120,2022-01-15,yes,Sky & Co,Bo Rask,,,
Dune Sled,$260.00,480,2012-09-09,yes,Lift Ltd,,red,,
Gust Works,,,,,,,,,Norway
Sky & Co,,,,,,,,,Wales
"""
QUESTIONS = """question,answers
who is behind the Alba Box?,Gust Works
who is behind the Cora Sled?,Sky & Co
what flowed from the brush of Ida Quill?,Alba Delta|Brio Delta
what flowed from the brush of Bo Rask?,Alba Box|Cora Sled
"""
ANSWERED = {
    "what did ida quill paint?": "Alba Delta|Brio Delta",
    "what flowed from the brush of Cleo Nash?": "Brio Box 2",
    "who is behind the Dune Sled?": "Lift Ltd",
    "what country is the maker of the Cora Sled in?": "Wales",
    "what else did the painter of the Alba Box paint?": "Cora Sled",
    "which red products did Ida Quill paint?": "Alba Delta|Brio Delta",
    "which sleds are in stock?": "Cora Sled|Dune Sled",
    "what was launched in 2019?": "Alba Delta|Brio Box 2",
    "how many colours does the Alba Delta come in?": "2",
    "how many kites are out of stock?": "2",
    "how many products cost less than $10?": "0",
    "is the Alba Box under $100?": "no",
    "is the Alba Delta under $40?": "no",
    "does the Alba Delta cost at most 40 dollars?": "yes",
    "does the Alba Box come in teal?": "yes",
    "does the Alba Box come in red?": "no",
    "did Bo Rask paint the Alba Delta?": "no",
    "is the Alba Box out of stock?": "yes",
    "was the Brio Box 2 launched after the Alba Delta?": "yes",
    "which is heavier, the Cora Sled or the Alba Box?": "Alba Box",
    "which is lighter, the Alba Delta or the Brio Delta?": "Alba Delta|Brio Delta",
    "what is the oldest product?": "Dune Sled",
    "who painted the cheapest product?": "Bo Rask",
}
REFUSED = [
    "does the Cora Sled come in red?",  # It has no colour at all, which is not a no.
    "did Bo Rask paint the Dune Sled?",
    "is the Alba Box under €100?",
    "is the Alba Box under 100?",
    "is the Alba Box not red?",
    "is the Alba Box red or teal?",
    "are the products of Sky & Co under $50?",
    "what country is the maker of the Dune Sled in?",
    "what city is the maker of the Alba Box in?",
    "what country is Ida Quill from?",
    "what did Ida Quill eat?",
    "which products cost than $40?",
    "who is behind Ida Quill?",  # a wording of training's, about another kind of thing
    "how many awards does Ida Quill have?",
    "what is the second cheapest product?",
    "what are the 3 cheapest products?",
    "how much is the Brio Box?",
    "how much is the Alba Box 2?",
    "what did Ida Quill paint and how much is it?",
    "what did Ida Quill paint " + "of the " * 40,
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kites")
    (folder / "kites.csv").write_text(KITES)
    (folder / "questions.csv").write_text(QUESTIONS)
    command("prepare", "kites.csv", "questions.csv", "--out", "data", cwd=folder)
    with (folder / "data" / "train.jsonl").open("a") as train:
        train.writelines((folder / "data" / f"{split}.jsonl").read_text() for split in ("dev", "test"))
    command("train", "data", "--out", "run", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def model(folder):
    return hmgen.load(folder / "run")


@pytest.mark.parametrize("question", ANSWERED)
def test_an_answer_is_exact_and_cites_true_facts(model, folder, question):
    found, index = (
        model.answer(question, kb=folder / "kites.csv"),
        model.table(folder / "kites.csv").base.index,
    )
    assert sorted(found.answers or [found.text]) == ANSWERED[question].split("|")
    cited = {(slot.subject, slot.key, slot.value) for slot in found.memory}
    assert cited <= {*map(index.fact, range(len(index.rows)))} and (cited or found.answers == ["0"])
    assert found.picks == list(range(len(cited)))
    for copy in found.copies:
        assert found.text[copy.start : copy.end] == found.memory[copy.slot].value
    for span in (span for span in found.borrowed if span.source == "subject"):
        assert found.text[span.start : span.end] == found.memory[span.slot].subject


def test_a_stored_planner_gives_the_same_answers(tmp_path):
    (table := tmp_path / "kites.csv").write_text(KITES)
    stored = hmgen.load(Path(__file__).parent / "fixtures" / "format-4" / "planner")
    found = {question: "|".join(sorted(stored.answer(question, kb=table).answers)) for question in ANSWERED}
    assert found == ANSWERED


@pytest.mark.parametrize("question", REFUSED)
def test_what_no_query_answers_in_full_is_refused(model, folder, question):
    found = model.answer(question, kb=folder / "kites.csv")
    assert found.no_answer and not found.answers, found.text


WORDS = word_set("""is what how many much the a of in than more cheapest under between and or not any same
    first , ? ' - $ 5 2019 2019-05-01 $40 g red paint maker country colours price stock launched products
    sleds Norway it zzz""")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*sorted(WORDS), "Alba Box", "Cora Sled", "Ida Quill", "Sky & Co"]), max_size=8)
)
def test_any_words_get_an_answer_or_a_reason(model, folder, words):
    found = model.answer(" ".join(words), kb=folder / "kites.csv")
    assert (
        found.no_answer == (not found.answers) == found.text.startswith(("No answer: ", "No such subject: "))
    )


def test_a_records_topic_stands_for_it(model, folder):
    records = [
        {"question": text, "topic": "Alba Delta"} for text in ("is it under $100?", "how many colours?")
    ]
    assert [found.answers for found in model.answer_all(records, kb=folder / "kites.csv")] == [["yes"], ["2"]]


def test_the_commands_show_the_chain_and_score_sets(folder):
    question = "what country is the maker of the Cora Sled in?"
    assert command("answer", "run", "--kb", "kites.csv", "-q", question, cwd=folder)[0] == (
        "The maker of Cora Sled is Sky & Co. The country of Sky & Co is Wales.\n"
        "  [0] Cora Sled, maker: Sky & Co\n  [1] Sky & Co, country: Wales\n"
    )
    cases = [
        (question, ["Wales"]),
        ("what is red?", ["Alba Delta"]),
        ("who is Zed?", []),
        ("who is Zed?", ["a"]),
    ]
    lines = (json.dumps({"question": asked, "answers": answers}) for asked, answers in cases)
    (folder / "probes.jsonl").write_text("\n".join(lines))
    scores = json.loads(command("eval", "run", "probes.jsonl", "--kb", "kites.csv", "--json", cwd=folder)[0])
    assert scores == {"cases": 4, "first_right": 75, "right": 50, "refused": 25, "wrong": 25}
    command("explain", "run", "probes.jsonl", "--kb", "kites.csv", "--out", "page.html", cwd=folder)
    assert (
        "Sky &amp; Co · country" in (page := (folder / "page.html").read_text()) and "over the keys" in page
    )
    assert "give --kb" in command("answer", "run", "-q", "who?", "-m", "a=b", cwd=folder, status=2)[1]


def test_a_trace_has_the_attention_over_keys_and_its_gradients(model, folder):
    trace = model.trace("what country is the maker of the Cora Sled in?", kb=folder / "kites.csv")
    keys = [key.text for key in model.table(folder / "kites.csv").base.index.keys]
    assert trace.values["a_keys"].argmax(axis=1).tolist() == [
        2 * keys.index("maker"),
        2 * keys.index("country"),
        2 * len(keys),
    ]
    assert trace.gradient(2, "a_terms")[0].any() and not trace.gradient(2, "a_terms")[1].any()


def test_another_table_is_indexed_once_and_a_long_list_says_what_it_shows(model, tmp_path):
    table = tmp_path / "more.csv"
    table.write_text("name,painter,span\n" + "".join(f"Kite {n},Ida Quill,{n} cm\n" for n in range(30)))
    found, indexed = model.answer("what did Ida Quill paint?", kb=table), model.table(table)
    assert len(found.answers) == len(found.memory) == 30 and len(found.stated) == 12
    assert found.text.startswith("There are 30 whose painter is Ida Quill; the first 12 are Kite 0, ")
    assert model.answer("what has the largest span?", kb=table).answers == ["Kite 29"]
    assert model.table(table) is indexed
    table.write_text(table.read_text() + "Kite Max,Bo Rask,2 m\n")
    assert "across units" in model.answer("what has the largest span?", kb=table).text


def test_a_judge_vouches_for_a_strange_word_and_the_answer_says_so(model, folder):
    class Judge:
        def odds(self, question, topic, facts, yes_no_keys):
            return dict.fromkeys(facts, 4 if "decorate" in question else -4)

    records = [Record(question=f"what did Cleo Nash {verb}?", memory=[]) for verb in ("decorate", "eat")]
    options = Options("topic", None, lambda *_: None, Judge())
    found, refused = model.table(folder / "kites.csv").answer_all(records, options)
    assert found.text.endswith('Brio Box 2. This takes "decorate" to mean painter.') and refused.no_answer


def test_the_planner_is_kept_until_it_is_damaged_and_a_seed_gives_the_same_one(folder, tmp_path):
    train = ("train", folder / "data", "--out", tmp_path / "run", "--set=planner_steps=3")
    assert "planner: step 3" in command(*train)[1] and "planner: step" not in command(*train)[1]
    whole = (stored := tmp_path / "run" / "planner.json").read_bytes()
    stored.write_bytes(whole[:-20])
    with pytest.raises(hmgen.InputError, match=r"planner\.json is damaged"):
        hmgen.load(tmp_path / "run")
    command(*train)
    assert stored.read_bytes() == whole


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(*map(st.sampled_from, ("ABCDE", "pq", "ABCDEXY"))), min_size=1, max_size=25), st.data()
)
def test_a_path_reaches_what_a_plain_join_does_and_each_chain_is_unbroken(facts, data):
    index = FactIndex(facts)
    path = tuple(data.draw(st.lists(st.integers(0, 2 * len(index.keys) - 1), min_size=1, max_size=3)))
    expected = {facts[0][0]}
    for key, back in (divmod(step, 2) for step in path):
        expected = {
            f[2 - 2 * back] for f in facts if f[1] == index.keys[key].text and f[2 * back] in expected
        }
    result = Result(Query(Plan(Operation.LIST, path), (index.by_name[facts[0][0].lower()],)), index)
    assert sorted(index.texts[node] for node in result.nodes) == sorted(expected)
    for node, chain in zip(result.nodes, result.chains(result.nodes), strict=True):
        at = facts[0][0]
        for step, fact in zip(path, map(index.fact, chain), strict=True):
            assert fact[2 * (step % 2)] == at
            at = fact[2 - 2 * (step % 2)]
        assert at == index.texts[node]


def test_amounts_and_dates_are_read_unless_they_could_be_read_in_two_ways():
    assert [quantity(text)[::2] for text in ("$1,085.50", "-3 °C", "12kg", "−€5")] == [
        (1085.5, "$"),
        (-3, "°c"),
        (12, "kg"),
        (-5, "€"),
    ]
    assert quantity("5 June 1982") == quantity("June 5, 1982") == quantity("1982-06-05")
    assert np.all(np.diff([quantity(text).low for text in ("1982-12-31", "1983", "February 1983")]) > 0)
    assert not any(map(quantity, ("1,5", "1.085,50", "03/04/2021", "2021-02-30", "3-4", "n/a")))


def test_metaqa_loses_its_brackets_and_only_training_is_told_the_topic(tmp_path):
    root = tmp_path / "MetaQA"
    for hops in "123":
        (root / f"{hops}-hop" / "vanilla").mkdir(parents=True)
        for split in ("train", "dev", "test"):
            lines = (f"who directed{' really' * n} [[Tin] {hops}]\tIda Quill|Bo Rask\r\n" for n in range(10))
            (root / f"{hops}-hop" / "vanilla" / f"qa_{split}.txt").write_text("".join(lines))
    (root / "1-hop" / "qa_test_qtype.txt").write_text("movie_to_director\n" * 10)
    (root / "kb.txt").write_text('"Tin", 1|directed_by|Ida Quill\n')
    with tarfile.open(tmp_path / "metaqa.tar.xz", "w:xz") as archive:
        archive.add(root, "MetaQA")
    command("prepare", "metaqa", tmp_path / "metaqa.tar.xz", "--out", tmp_path / "data")
    train, test = (next(read_records(tmp_path / "data" / f"{split}.jsonl")) for split in ("train", "test"))
    assert (train.topic, test.topic, test.question) == ("[Tin] 1", None, "who directed [Tin] 1")
    assert (test.relation, test.type, test.answers) == (
        "1-hop",
        "movie_to_director",
        ["Ida Quill", "Bo Rask"],
    )
    command("prepare", "metaqa", root, "--out", tmp_path / "data", "--unseen-wordings")
    asked = {
        name: {r.question for r in read_records(tmp_path / "data" / f"{name}.jsonl")}
        for name in ("train", "test-wording")
    }
    assert len(asked["test-wording"]) == 3 and not asked["train"] & asked["test-wording"]
    Path(root / "kb.txt").write_text("Tin|directed_by\n")
    assert "kb.txt:1: expected" in command("prepare", "metaqa", root, "--out", tmp_path / "data", status=2)[1]

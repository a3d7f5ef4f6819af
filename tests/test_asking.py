"""Questions to tables: with the built-in parser alone, and with a run's own templates and writer."""

import json
import tarfile
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pytest
from commands import command
from hypothesis import given, settings
from hypothesis import strategies as st

import hmgen
from hmgen import Memory
from hmgen.records import read_records
from hmgen.text.english import word_set

FIXTURES = Path(__file__).parent / "fixtures"
CASES = [json.loads(line) for line in (FIXTURES / "tables" / "cases.jsonl").read_text().splitlines()]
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
REFUSED = {
    "does the Cora Sled come in red?": "no colour",  # which is not a no
    "is the Alba Box under €100?": "is in $",
    "what city is the maker of the Alba Box in?": "'city'",
    "how many awards does the Alba Box have?": "'awards'",
    "how much is the Alba Box Pro?": "has no 'Alba Box Pro'; the nearest: 'Alba Box'",
    "who painted the Zorn Wing?": "has no 'Zorn Wing'",
    "what did Ida Quill paint " + "of the " * 1000: "the limit is 64 words",
}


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
def memory(folder):
    return Memory(folder / "kites.csv")


@pytest.fixture(scope="module")
def writer():
    return hmgen.load(FIXTURES / "format-4" / "table-run")


@pytest.mark.parametrize("run", ["trained", "stored with a planner"])
def test_a_run_answers_most_questions_and_none_wrongly(folder, memory, run):
    model = hmgen.load(folder / "run" if run == "trained" else FIXTURES / "format-4" / "planner")
    found = {question: model.answer(question, kb=memory) for question in ANSWERED}
    given = {question: "|".join(sorted(one.answers)) for question, one in found.items() if not one.no_answer}
    assert given.items() <= ANSWERED.items() and len(given) >= 0.75 * len(ANSWERED)
    assert {"what flowed from the brush of Cleo Nash?", "who is behind the Dune Sled?"} <= given.keys()


def test_with_no_training_most_of_the_awkward_tables_are_answered_and_none_wrongly():
    right = 0
    for case in CASES:
        try:
            found = Memory(*(FIXTURES / "tables" / name for name in case["sources"])).ask(case["question"])
        except hmgen.InputError:
            assert case["may_refuse"]
            found = None
        is_answered = found and not found.no_answer
        assert not is_answered or sorted(found.answers) == sorted(case["answers"]), (case, found.text)
        right += bool(is_answered or case.get("may_refuse") or not case["answers"])
    assert right >= 0.85 * len(CASES)


@pytest.mark.parametrize("question", REFUSED, ids=range(len(REFUSED)))
def test_a_refusal_gives_its_cause(memory, question):
    found = memory.ask(question)
    assert found.no_answer and not found.answers and REFUSED[question] in found.text, found.text


FLAGS = {"name": ["Elm Court", "Fir View"], "safe": ["yes", "no"], "open on Sunday": ["yes", "no"]}


@pytest.mark.parametrize(
    ("header", "opposite"),
    [("safe", "dangerous"), ("safe", "unsafe"), ("open on Sunday", "closed on Sunday")],
)
def test_the_opposite_of_a_yes_or_no_column_is_not_taken_for_its_header(header, opposite):
    memory = Memory({"flats": pa.table(FLAGS)})
    assert memory.ask(f"Is Fir View {header}?").text == f'No. The "{header.lower()}" value of Fir View is no.'
    assert memory.ask(f"Is Elm Court {opposite}?").answers in ([], ["no"])
    assert memory.ask(f"Is Elm Court not {opposite}?").answers in ([], ["yes"])


CABINS = {
    "cabin": ["Alder Lodge", "Birch Hut", "Cedar House"],
    "max guests": [6, 2, 10],
    "check in time": ["15:00", "14:00", "16:00"],
    "opening year": [1998, 2005, 2012],
    "landlord name": ["Ann Lee", "Bo Chan", "Cy Dunn"],
    "summer rating": [4.5, 4.1, 4.8],
}


@pytest.mark.parametrize(
    ("question", "header"),
    [
        ("What is the closing year of Alder Lodge?", "opening year"),
        ("What is the check out time for Birch Hut?", "check in time"),
        ("What is the minimum number of guests at Birch Hut?", "max guests"),
        ("What is the tenant's name at Cedar House?", "landlord name"),
    ],
)
def test_a_header_with_another_word_in_it_is_not_taken_for_the_column(question, header):
    found = Memory({"cabins": pa.table(CABINS)}).ask(question)
    assert found.no_answer and f"may not mean the column {header!r}" in found.text, found.text


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What is the rating of Alder Lodge?", "4.5"),
        ("Which cabin has the best rating?", "Cedar House"),
        ("What is the opening date of Birch Hut?", "2005"),
        ("What is the maximum number of guests at Birch Hut?", "2"),
        ("What is the check in time for Birch Hut?", "14:00"),
    ],
)
def test_part_of_a_header_is_the_column_if_no_word_may_change_its_sense(question, answer):
    assert Memory({"cabins": pa.table(CABINS)}).ask(question).answers == [answer]


WORDS = word_set("""is what how many much the a of in than more cheapest under between and or not any same
    first , ? ' - $ 5 2019 2019-05-01 $40 g red paint maker country colours price stock launched products
    sleds Norway it zzz [SEP] 東京 1e999 %""")


@settings(max_examples=100)
@given(
    st.lists(st.sampled_from([*sorted(WORDS), "Alba Box", "Cora Sled", "Ida Quill", "Sky & Co"]), max_size=8)
)
def test_any_words_get_an_answer_or_a_cause(memory, words):
    found = memory.ask(" ".join(words), min_confidence=0)
    assert found.no_answer == (not found.answers) and found.text and (found.no_answer or found.query)
    for copy in found.copies:
        slot = found.memory[copy.slot]
        assert found.text[copy.start : copy.end].lower() in map(str.lower, [slot.value, *slot.forms])


def test_a_table_of_500_columns_is_asked_by_the_few_that_matter():
    columns = {f"sensor {number}": [number, number + 1] for number in range(498)}
    memory = Memory({"mills": pa.table({"name": ["Tin Mill", "Elm Mill"], **columns, "height": [9, 12]})})
    assert memory.ask("what is the height of Elm Mill?").answers == ["12"]
    assert memory.ask("what is the sensor 417 of Tin Mill?", min_confidence=0).answers == ["417"]


def test_ask_takes_a_question_a_file_or_typed_lines(folder):
    shown = command("ask", "kites.csv", "-q", "who is the maker of the Cora Sled?", cwd=folder)[0]
    assert (
        shown.startswith("The maker of Cora Sled is Sky & Co.\n")
        and "Cora Sled, maker: Sky & Co (kites.csv, row 6)" in shown
    )
    (folder / "asked.txt").write_bytes(
        b"\xef\xbb\xbfwho painted the Alba Box?\r\n\r\nwho painted the Zorn Wing?"
    )
    lines = command("ask", "kites.csv", "--questions", "asked.txt", "--json", cwd=folder)[0].splitlines()
    assert [(one["id"], one["answers"]) for one in map(json.loads, lines)] == [("1", ["Bo Rask"]), ("3", [])]
    typed = "select nothing from kites;\nwho painted the Alba Box?\nselect max(weight_g) from kites;\n"
    lines = command("ask", "kites.csv", "--json", stdin=typed, cwd=folder)[0].splitlines()
    assert [json.loads(line)["answers"] for line in lines] == [[], ["Bo Rask"], ["950"]]


def test_a_records_topic_stands_for_it(folder, memory):
    records = [{"question": text, "topic": "Alba Delta"} for text in ("is it under $100?", "who painted it?")]
    found = hmgen.load(folder / "run").answer_all(records, kb=memory)
    assert [one.answers for one in found] == [["yes"], ["Ida Quill"]]


def test_the_writer_states_what_the_parser_finds_and_its_options_hold(writer, memory):
    found = writer.answer("who is the painter of the Cora Sled?", kb=memory, n_best=2)
    assert found.text == found.alternatives[0].text == "The Cora Sled was painted by Bo Rask." and found.query
    [picked] = (found.memory[pick] for pick in found.picks)
    assert (picked.value, picked.origin.row, picked.origin.column) == ("Bo Rask", 6, "painter")
    assert (
        "$18.25"
        in writer.answer("who is the painter of the Cora Sled?", kb=memory, must_mention=["$18.25"]).text
    )
    described = writer.answer("Cora Sled", kb=memory, describe=True)
    assert len(described.stated) == len(described.memory) == 7
    assert writer.trace("who painted the Cora Sled?", kb=memory).tokens[:2] == ["select", "painter"]


def test_a_subject_with_too_many_facts_for_a_writer_does_not_end_the_batch(writer, tmp_path):
    rows = ["subject,key,value", "Big Box,painter,Bo Rask", "Tin Box,painter,Ida Quill"]
    (table := tmp_path / "t.csv").write_text("\n".join(rows + [f"Big Box,part,p{n}" for n in range(512)]))
    records = [{"question": f"who decorated the {name} Box?"} for name in ("Big", "Tin")]
    assert [one.answers for one in writer.answer_all(records, kb=table)] == [["Bo Rask"], ["Ida Quill"]]
    assert [one.no_answer for one in writer.answer_all(records, kb=table, describe=True)] == [True, False]


def test_each_thread_gets_its_own_tables_answer_and_several_tables_are_all_read(writer, tmp_path):
    painters = {"a.csv": "Bo Rask", "b.csv": "Ida Quill", "c.csv": "Cleo Nash"}
    for name, painter in painters.items():
        (tmp_path / name).write_text(
            f"name,painter\nTin Box,{painter}\n{name[0].upper()}lm Box,Otto {name[0].upper()}\n"
        )

    def answer(name):
        return writer.answer("who decorated the Tin Box?", kb=tmp_path / name).answers[0]

    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(answer, [*painters] * 10)] == [*painters.values()] * 10
    (tmp_path / "a.csv").write_text("name,painter\nTin Box,Uli Fenn\nAlm Box,Otto A\n")
    assert answer("a.csv") == "Uli Fenn"
    for name in "AB":
        asked = (
            "answer",
            FIXTURES / "format-4" / "table-run",
            "--kb=a.csv",
            "--kb=b.csv",
            "-q",
            f"who decorated the {name}lm Box?",
        )
        assert f"Otto {name}" in command(*asked, cwd=tmp_path)[0]


def test_the_commands_score_sets_and_explain_the_parsers_pass(folder):
    question = "who is behind the Cora Sled?"
    cases = [
        (question, ["Sky & Co"]),
        (question, ["Sky & Co", "a"]),
        ("who is Zed?", []),
        ("who is Zed?", ["a"]),
    ]
    (folder / "probes.jsonl").write_text(
        "\n".join(json.dumps({"question": q, "answers": a}) for q, a in cases)
    )
    scores = json.loads(command("eval", "run", "probes.jsonl", "--kb", "kites.csv", "--json", cwd=folder)[0])
    assert scores == {"cases": 4, "first_right": 75, "right": 50, "refused": 25, "wrong": 25}
    command(
        "explain", "run", "probes.jsonl", "--kb", "kites.csv", "--out", "page.html", "--limit=1", cwd=folder
    )
    assert (
        "Cora Sled · maker" in (page := (folder / "page.html").read_text())
        and "Probability of pointing" in page
    )
    assert "give --kb" in command("answer", "run", "-q", "who?", "-m", "a=b", cwd=folder, status=2)[1]
    assert (
        "no such subject"
        in command("answer", "run", "--kb=kites.csv", "-q", "who painted Zorn Wing?", cwd=folder, status=2)[1]
    )


def test_answers_alone_teach_a_chain_of_three_facts_and_a_count(tmp_path):
    films = [(f"Film {a}{b}", f"Ida {a}son", f"genre {a}{b}") for a in "ABCD" for b in "xyz"]
    (tmp_path / "films.csv").write_text("\n".join(map(",".join, [("name", "maker", "style"), *films])))
    rows = [
        f"what are the cousins of Film {a}x like?,genre {a}y|genre {a}z\nhow prolific is Ida {a}son?,3"
        for a in "ABC"
    ]
    (tmp_path / "q.csv").write_text("\n".join(["question,answers", *rows]))
    command("prepare", "films.csv", "q.csv", "--out", "data", cwd=tmp_path)
    command("train", "data", "--out", "run", cwd=tmp_path)
    records = [
        {"question": one} for one in ("What are the cousins of Film Dz like?", "how prolific is Ida Dson")
    ]
    found = hmgen.load(tmp_path / "run").answer_all(records, kb=tmp_path / "films.csv")
    assert [one.answers for one in found] == [["genre Dx", "genre Dy"], ["3"]]


def test_the_templates_are_kept_until_they_are_damaged(folder, tmp_path):
    train = ("train", folder / "data", "--out", tmp_path / "run")
    assert "templates have a query" in command(*train)[1] and "have a query" not in command(*train)[1]
    whole = (stored := tmp_path / "run" / "templates.json").read_bytes()
    stored.write_bytes(whole[:-20])
    with pytest.raises(hmgen.InputError, match=r"templates\.json is damaged"):
        hmgen.load(tmp_path / "run")
    command(*train)
    assert stored.read_bytes() == whole


@pytest.mark.parametrize("run", ["format-3/faithful", "format-3/reader", "format-4/t5"])
def test_decomposed_accents_give_the_same_prediction(run):
    model, text = hmgen.load(FIXTURES / run), "Été à Noël was directed by Zoë Ångström."
    evidence = (
        {"passages": [text]}
        if "reader" in run
        else {"memory": {"movie": "Été à Noël", "directed_by": "Zoë Ångström"}}
    )
    typed = json.dumps({"question": "who directed Été à Noël?"} | evidence, ensure_ascii=False)
    composed, decomposed = model.answer_all(
        json.loads(unicodedata.normalize(form, typed)) for form in ("NFC", "NFD")
    )
    assert (decomposed.text, decomposed.log_prob) == (composed.text, composed.log_prob)
    for quote in (one for one in decomposed.borrowed if one.source == "passage"):
        source = unicodedata.normalize("NFD", text)[quote.source_start : quote.source_end]
        assert unicodedata.normalize("NFC", source) == decomposed.text[quote.start : quote.end]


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

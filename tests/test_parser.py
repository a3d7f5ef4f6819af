"""The parser as a family, from a tiny random encoder; its grammar; and its data."""

import json
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pyarrow as pa
import pytest
from commands import command
from hypothesis import given, settings
from hypothesis import strategies as st
from support import outcome, write_lines
from tiny_bert import mill_records, save_tiny_bert

import hmgen
from hmgen.answering.readings import reading_of, readings_of
from hmgen.data_pipelines.sources.sql import mixture
from hmgen.models.parameters import by_name
from hmgen.models.parser import built_in, checklist, grammar
from hmgen.models.parser.answerer import Parse
from hmgen.models.parser.featuriser import program_in
from hmgen.models.parser.question import Question
from hmgen.models.parser.supervision import program_of
from hmgen.query.binding import checked_query
from hmgen.records import read_records
from hmgen.records.files import Split
from hmgen.token_ids import END

SETTINGS = "steps=160 learning_rate=0.004 warmup_steps=5 batch_size=8 buckets=1 width=16 beam=2 max_tokens=12"
SETTINGS += " eval_every=160 save_every=150 unanswerable=0 dropout=0.05"
KITES = {
    "name": ["Alba Delta", "Alba Box", "Cora Sled"],
    "price": ["$40", "$1,200", "$18"],
    "launched": ["2019-05-01", "2016-02-11", "2022-01-15"],
    "colour": ["red", "teal", "red"],
    "foldable": ["yes", "no", "yes"],
    "maker_id": [1, 1, 2],
}


def train(data, run):
    settings = [f"--set={one}" for one in [*SETTINGS.split(), f"pretrained={data / 'bert'}"]]
    return command("train", data, "--out", run, "--preset", "parser", *settings)[1]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    save_tiny_bert((data := tmp_path_factory.mktemp("mills")) / "bert")
    for split, seeds in {"train": range(1, 21), "dev": [0]}.items():
        write_lines(data / f"{split}.jsonl", [one for seed in seeds for one in mill_records(data, 10, seed)])
    train(data, data / "run")
    return data


@pytest.fixture(scope="module")
def memory():
    return hmgen.Memory(
        {"kites": pa.table(KITES), "makers": pa.table({"id": [1, 2], "name": ["Gust", "Sky"]})}
    )


def test_it_learns_on_one_table_answers_on_another_and_resumes_to_the_same_bits(data, tmp_path):
    scores = command("eval", data / "run", data / "dev.jsonl", "--json", "--min-confidence=0")[0]
    assert json.loads(scores)["right"] >= 90
    run = shutil.copytree(data / "run", tmp_path / "run")
    shutil.rmtree(run / "checkpoints" / "00000160")
    assert "resuming from step 150" in train(data, run) and outcome(run) == outcome(data / "run")
    assert (run / "calibration.json").read_bytes() == (data / "run" / "calibration.json").read_bytes()


def test_a_trace_has_the_pointer_and_its_gradients_and_a_query_has_a_probability(data, tmp_path):
    model, (_, record) = hmgen.load(data / "run"), next(iter(Split(data / "dev.jsonl", "sources")))
    trace = model.trace(record.question, kb=record.sources)
    np.testing.assert_allclose(trace.values["P_item"][1].max(), np.exp(trace.log_probs[1]), rtol=1e-4)
    assert trace.tokens[0] == "select" and trace.gradient(1, "m").any()
    np.testing.assert_allclose(model.log_probs([record], [record.query])[0], trace.log_probs, atol=1e-4)
    command("explain", data / "run", data / "dev.jsonl", "--out", tmp_path / "a.html", "--limit=1")
    assert "Probability of pointing" in (tmp_path / "a.html").read_text()


@pytest.mark.slow
def test_its_own_loss_passes_the_gradient_check(data):
    assert command("gradcheck", data / "run", "--only=to_items")[0].endswith("passed\n")


def test_the_stored_changes_give_back_the_weights_but_only_beside_their_encoder(data, tmp_path):
    built_in.save(model := hmgen.load(data / "run"), tmp_path / "stored")
    again = by_name(built_in.read(tmp_path / "stored", None).params)
    for name, value in by_name(model.params).items():
        np.testing.assert_allclose(again[name], value, atol=0.02 * np.abs(value).max())
    with pytest.raises(hmgen.InputError, match="is not a copy of"):
        built_in.read(built_in.FOLDER, str(data / "bert"))
    assert sum(file.stat().st_size for file in built_in.FOLDER.iterdir()) < 25e6


@settings(max_examples=150)
@given(st.randoms(use_true_random=False))
def test_any_program_of_the_grammar_gives_a_sentence_or_a_cause(memory, random):
    items = memory.linker.items(Question("were 2 red Alba kites by Gust under $50 in May 2019?"))
    (sizes, pushed), stack, tokens = grammar.table(), [1], []
    terminals = {n: n for n in range(END, grammar.WORDS)} | {
        ~n: grammar.WORDS + one.role for n, one in enumerate(items)
    }
    while stack:
        permitted = [token for token, terminal in terminals.items() if sizes[stack[-1], terminal] >= 0]
        permitted.sort(key=lambda token: sizes[stack[-1], terminals[token]])
        tokens.append(permitted[0] if len(tokens) > 14 else random.choice(permitted))
        terminal = terminals[tokens[-1]]
        stack[-1:] = pushed[stack[-1], terminal, : sizes[stack[-1], terminal]].tolist()
    reading = reading_of(program_in(tokens, items), memory.catalogue, memory.database)
    assert reading.program[0] == "refuse" or reading.fault or memory.stated(reading.result, reading.sql).text


@pytest.mark.parametrize(
    ("question", "sql", "unused"),
    [
        ("red kites under $50", "colour = 'red' and price < 50", []),
        ("red kites under $50", "colour = 'red'", ["50"]),
        ("red kites under $50", "price < 50", ["red"]),
        ("kites that aren't red", "colour = 'red'", ["not"]),
        ("red kites since May 2019", "colour = 'red'", ["May 2019", "2019", "May"]),
        ("which red kites are foldable?", "colour = 'red'", ["foldable"]),
        ("which teals cost over $50?", "price > 50", ["teals"]),
        ("is there a Cora Sled Pro?", "name = 'Cora Sled'", ["Cora Sled Pro"]),
    ],
)
def test_the_checklist_names_what_a_query_leaves_out(memory, question, sql, unused):
    items = memory.linker.items(asked := Question(question))
    select = checked_query(f"select name from kites where {sql}", memory.catalogue.tables)
    assert [*checklist.unused(program_of(select, items, memory.catalogue), asked, items)] == unused


@pytest.mark.parametrize(
    ("question", "is_guess"),
    [("which flights go to Ely?", True), ("which flights have the origin Ely?", False)],
)
def test_of_two_links_between_tables_neither_is_guessed(question, is_guess):
    codes = ["AAA", "BBB", "CCC"]
    flights = {"flight": ["F1", "F2", "F3"], "origin": codes, "destination": codes[::-1]}
    airports = {"code": codes, "city": ["Ely", "Rye", "Ayr"]}
    memory = hmgen.Memory({"flights": pa.table(flights), "airports": pa.table(airports)})
    items = memory.linker.items(asked := Question(question))
    flight, city, ely = (next(one for one in items if one.name == name) for name in ("flight", "city", "Ely"))
    parse = Parse(asked, items, (), [(1.0, ["select", flight, "where", city, "=", ely, ")"])])
    [reading] = readings_of(parse, memory.catalogue, memory.database)
    assert (reading.answers, "by 'origin' or by 'destination'" in reading.fault) == (
        ["F1"][is_guess:],
        is_guess,
    )


@pytest.mark.slow
def test_the_public_sets_and_their_mixture_are_prepared_with_their_tables(tmp_path, monkeypatch):
    raw, sets = tmp_path / "raw", tmp_path / "sets"
    for folder in ("data", "csv/200-csv", "squall", "database/mills"):
        (raw / folder).mkdir(parents=True)
    for split in ("train", "dev", "test"):
        write_lines(
            raw / f"{split}.tables.jsonl",
            [{"id": split, "header": ["Mill", "Height"], "rows": [["Tin", "9"], ["Elm", "12"]]}],
        )
        asked = {
            "table_id": split,
            "question": "how tall is Tin?",
            "sql": {"sel": "1", "agg": "0", "conds": [["0", "0", "tin"]]},
        }
        write_lines(raw / f"{split}.jsonl", [asked, asked | {"sql": asked["sql"] | {"agg": "1"}}])
    lines, labels = ["id\tutterance\tcontext\ttargetValue"], []
    for fold in (0, 1):
        (raw / (context := f"csv/200-csv/{fold}.csv")).write_text(
            '"Mill","Height"\n"\\"Tin\\"","9 m"\n"Elm","12 m"\n'
        )
        lines.append(f'nt-{fold}\twhich is lowest?\t{context}\t"Tin"')
        labels.append(
            {
                "nt": f"nt-{fold}",
                "fold": fold,
                "context": context,
                "sql": "select c1 from w order by c2_number limit 1",
            }
        )
    (raw / "data" / "training.tsv").write_text("\n".join(lines))
    write_lines(raw / "squall" / "sql.jsonl", labels)
    with closing(sqlite3.connect(raw / "database" / "mills" / "mills.sqlite")) as database:
        database.executescript(
            "create table mill (name, height); insert into mill values ('Tin', 9), ('Elm', 12)"
        )
    shutil.copytree(raw / "database" / "mills", raw / "database" / "more")
    (raw / "database" / "more" / "mills.sqlite").rename(raw / "database" / "more" / "more.sqlite")
    for name, database in {"train_spider": "more", "dev": "mills"}.items():
        (raw / f"{name}.json").write_text(
            json.dumps([{"db_id": database, "question": "how many?", "query": "SELECT count(*) FROM mill"}])
        )
    for name, answers in {"wikisql": ["9"], "wtq": ['"Tin"'], "spider": ["2"]}.items():
        command("prepare", name, raw, "--out", sets / name)
        [(_, record)] = Split(sets / name / "dev.jsonl", "sources")
        assert record.answers == hmgen.Memory(*record.sources).ask(sql=record.query).answers == answers
    for name, size in {"INVENTED_TABLES": 25, "DEV_TABLES": 2, "STATEMENTS": 2, "WRITTEN_COPIES": 1}.items():
        monkeypatch.setattr(mixture, name, size)
    command("prepare", "parser-mixture", sets, "--out", tmp_path / "mixture")
    tables = [
        {one.sources[0] for one in read_records(tmp_path / "mixture" / f"{s}.jsonl")}
        for s in ("train", "dev", "test")
    ]
    assert sum(map(len, tables)) == len(set.union(*tables))
    generated = [
        one for _, one in Split(tmp_path / "mixture" / "train.jsonl", "sources") if one.type == "generated"
    ]
    assert 0.1 < sum(not one.query for one in generated) / len(generated) < 0.4
    for record in [one for one in generated if one.query][::5]:
        checked_query(record.query, hmgen.Memory(*record.sources).catalogue.tables)

"""The commands as real processes, and `hmgen.load`, on one small trained run."""

import json
import re
import shutil
import signal

import numpy as np
import pytest
from commands import command, command_anew, finish, start, start_anew, start_on_a_full_disk, wait_until
from support import (
    STEPS,
    film_records,
    read_lines,
    train_arguments,
    write_lines,
)

import hmgen
from hmgen.cli.citations import cited_answer
from hmgen.records.prediction import Prediction
from hmgen.records.record import Record
from hmgen.runs.folder import RunFolder

MEMORY = [("year", 1954), ("directed_by", "黒澤 明"), ("movie", "O Brother, Où Es-Tu?")]
QUESTION = "who directed O Brother, Où Es-Tu??"
ANSWER = "O Brother, Où Es-Tu? was directed by 黒澤 明."


@pytest.fixture(scope="module")
def model(papers_run):
    return hmgen.load(papers_run)


def test_help_imports_no_heavy_library():
    err = command_anew("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})[1]
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in err.splitlines()}
    assert "typer" in imported and not imported & {"jax", "flax", "orbax", "tensorflow", "numpy"}


def test_unseen_values_are_copied_exactly_and_traced_to_their_slots(model):
    prediction = model.answer(QUESTION, MEMORY)
    assert prediction.text == model.answer(QUESTION, MEMORY, beam=3).text == ANSWER
    cited = [(copy.slot, prediction.text[copy.start : copy.end]) for copy in prediction.copies]
    assert cited == [(2, MEMORY[2][1]), (1, MEMORY[1][1])]
    assert model.answer("when did it come out?", MEMORY).text == "It came out in 1954."


@pytest.mark.parametrize(
    ("question", "memory"),
    [
        ("", MEMORY),
        ("who?", []),
        ("", []),
        ("who?", [("hat", "x")]),
        ("who?", [("k", n) for n in range(512)]),
    ],
)
def test_odd_input_gets_an_answer(model, question, memory):
    prediction = model.answer(question, memory)
    assert prediction.text and "<" not in prediction.text and np.isfinite(prediction.log_prob)
    assert all(copy.slot < len(memory) for copy in prediction.copies)


def test_a_memory_past_the_limit_is_refused(model):
    with pytest.raises(hmgen.InputError, match="at most 512"):
        model.answer("who?", [("k", n) for n in range(513)])


def test_a_published_model_cannot_be_asked_for_a_short_answer(model):
    with pytest.raises(hmgen.InputError, match="needs the faithful model"):
        model.answer(QUESTION, MEMORY, short=True)


def test_answering_reads_only_as_far_as_it_must(model):
    records = film_records(10**9, 5)
    assert next(model.answer_all(records, batch_size=1)).id == "1"


def test_a_trace_has_the_papers_names_and_causal_gradients(model):
    trace = model.trace(QUESTION, MEMORY)
    assert trace.tokens == [MEMORY[2][1], "was", "directed", "by", MEMORY[1][1], ".", "<end>"]
    assert trace.log_probs.sum() == pytest.approx(model.answer(QUESTION, MEMORY).log_prob, abs=1e-3)
    assert {"s", "mK", "mV", "h", "hN", "hK", "hV", "cH", "cMK", "cMV", "cQ", "pN", "pM", "g"} <= set(
        trace.values
    )
    for name, value in trace.values.items():
        gradient = trace.gradient(4, name)
        assert gradient.shape == value.shape and np.isfinite(gradient).all()
        assert gradient.any() == (name not in ("pN", "P_word")), name  # Token 4 is a copy.
    assert not trace.gradient(4, "h")[5:].any()
    assert trace.gradient(1, "g")[1] == pytest.approx(1 / trace.values["g"][1], rel=1e-2)
    assert trace.gradient(4, "pM")[4, 1] == pytest.approx(1 / trace.values["pM"][4, 1], rel=1e-3)


def test_answer_then_score_equals_eval(papers_run, data, tmp_path):
    test = data / "test.jsonl"
    (tmp_path / "out.jsonl").write_text(
        command("answer", papers_run, "--batch-size", 8, stdin=test.read_text())[0]
    )
    assert [row["id"] for row in read_lines(tmp_path / "out.jsonl")] == [str(n) for n in range(1, 21)]
    scores = json.loads(command("score", tmp_path / "out.jsonl", test, "--json")[0])
    assert scores == json.loads(command("eval", papers_run, test, "--json")[0])
    assert (scores["cases"], scores["c_single"], scores["c_perfect"]) == (20, 100, None)


def test_a_typed_question_gets_a_readable_answer_from_slots_or_a_table(papers_run, tmp_path):
    facts = tmp_path / "facts.tsv"
    facts.write_text("Tin\tyear\t1954\nTin\tdirected_by\tIda=\x1b[2J\nZinc\tyear\t2001\n")
    typed = ["-m", "year=1954", "-m", "directed_by=Ida=\x1b[2J", "-m", "movie=Tin"]
    lines = [
        "Tin was directed by Ida=\\x1b[2J.",
        "  [{}] movie: Tin{}",
        "  [{}] directed_by: Ida=\\x1b[2J{}",
        "",
    ]
    cited = (0, f" ({facts}, row 1)", 2, f" ({facts}, row 2)")
    for memory, slots in [(typed, (2, "", 1, "")), (["--kb", facts], cited)]:
        out, _ = command("answer", papers_run, "-q", "who directed tin?", *memory)
        assert out == "\n".join(lines).format(*slots)


def test_the_page_links_copies_to_slots_and_keeps_text_as_text(papers_run, tmp_path):
    memory = [["movie", "<script>"], ["directed_by", 'Ida "Q" & Co'], *(["tag", n] for n in range(48))]
    records = write_lines(
        tmp_path / "in.jsonl", [{"question": "who directed <script>?", "memory": memory}] * 2
    )
    assert "1 of 2" in command("explain", papers_run, records, "--out", tmp_path / "a.html", "--limit=1")[1]
    page = (tmp_path / "a.html").read_text()
    links = re.findall(r'href="#(.*?)"', page)
    assert "<script" not in page and "http" not in page.replace("http-equiv", "") and "&lt;script&gt;" in page
    assert links and all(f'<tr id="{link}" class="cited">' in page for link in links)
    titles = re.findall(r"<summary>(\w+)", page)
    assert titles == [
        "Memory",
        "Gate",
        "Probability",
        "Gradient",
        "Question",
        *["History"] * 3,
        "Key",
        "Value",
    ]


def test_a_baseline_can_be_scored_as_a_table(data, tmp_path):
    (tmp_path / "out.jsonl").write_text(command("baseline", "references", data / "test.jsonl")[0])
    row = command("score", tmp_path / "out.jsonl", data / "test.jsonl")[0].splitlines()[1]
    assert row.split() == ["all", "20", "100.00", "-", "-", "0.000", "0.0000", "100.00", "0.00", "0.00"]


def test_a_moved_run_opens_by_a_relative_path(papers_run, tmp_path):
    shutil.copytree(papers_run, tmp_path / "moved")
    info = json.loads(command("info", "moved", "--json", cwd=tmp_path)[0])
    assert (info["step"], info["config"]["seed"], info["devices"]["count"]) == (STEPS, 0, 1)
    assert (
        len(info["params_sha256"]) == len(info["data_sha256"]["train.jsonl"]) == 64
        and info["versions"]["jax"]
    )
    record = json.dumps({"question": QUESTION, "memory": MEMORY})
    assert json.loads(command("answer", "moved", stdin=record, cwd=tmp_path)[0])["text"] == ANSWER


@pytest.mark.slow
def test_a_closed_pipe_ends_answer_quietly(papers_run, tmp_path):
    process = start_anew("answer", papers_run, write_lines(tmp_path / "in.jsonl", film_records(2000, 0)))
    assert process.stdout.readline().startswith('{"id":"1"')
    process.stdout.close()
    assert process.stderr.read() == ""
    process.communicate()


def test_bad_input_exits_with_2_and_one_message(papers_run, data, tmp_path):
    (tmp_path / "train.jsonl").write_text('{"memory": []}\n{"memory": 3}\n')
    for arguments, cause in [
        (["answer", papers_run, tmp_path / "train.jsonl"], "train.jsonl:2: memory"),
        (["answer", papers_run, tmp_path / "absent"], "absent: No such file"),
        (["info", tmp_path], "not a run folder"),
        (["train", tmp_path, "--out", tmp_path / "run"], "train.jsonl:2: memory"),
        (["train", data, "--out", tmp_path], "is not a run folder"),
        (["train", data, "--out", tmp_path / "run", "--set", "widht=3"], "did you mean 'width'"),
        (["train", data, "--out", tmp_path / "run", "--host-id", 1], "--coordinator"),
    ]:
        [message] = command(*arguments, status=2)[1].splitlines()
        assert cause in message
    assert [path.name for path in tmp_path.iterdir()] == ["train.jsonl"]


def test_a_tiny_set_with_no_dev_trains_by_a_relative_path_and_reports_its_skips(tmp_path):
    write_lines(tmp_path / "train.jsonl", [*film_records(3, 0), {"memory": []}])
    err = command(*train_arguments(".", "run", steps=2, model="genqa"), cwd=tmp_path)[1]
    assert "skipped 1, first on line 4" in err and "no dev.jsonl" in err and "step 2/2  loss" in err
    assert [skip["line"] for skip in read_lines(tmp_path / "run" / "skipped.jsonl")] == [4]
    assert RunFolder(tmp_path / "run").summary()["best_step"] == 2


@pytest.mark.slow
def test_a_torn_entry_in_the_compilation_cache_changes_no_answer(papers_run, tmp_path):
    env = {"XDG_CACHE_HOME": str(tmp_path), "JAX_COMPILATION_CACHE_DIR": str(tmp_path / "hmgen")}
    records = write_lines(tmp_path / "in.jsonl", [{"question": QUESTION, "memory": MEMORY}])

    def answer():
        out, err = finish(start("answer", papers_run, records, env=env))
        assert json.loads(out)["text"] == ANSWER
        return err

    answer()
    [entry] = (tmp_path / "hmgen").glob("*search*-cache")
    entry.write_bytes(entry.read_bytes()[:100])
    assert "compilation cache" in answer()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.jsonl", '{"question": "who directed Tin 2?"}\n{"question": "who directed Tin?"}'),
        ("q.csv", "question\nwho directed Tin 2?\nwho directed Tin?"),
        ("q.txt", "who directed Tin 2?\r\nwho directed Tin?"),
    ],
)
def test_a_file_of_questions_goes_on_past_an_unknown_subject(papers_run, tmp_path, name, text):
    (tmp_path / "facts.csv").write_text("name,year,directed_by\nTin,1954,Ida Quill\n")
    (tmp_path / name).write_text(text)
    out, _ = command("answer", papers_run, name, "--kb", "facts.csv", cwd=tmp_path)
    unknown, known = map(json.loads, out.splitlines())
    assert unknown["no_answer"] and unknown["text"].endswith("has no 'Tin 2'; the nearest: 'Tin'.")
    assert [known["memory"][copy["slot"]]["value"] for copy in known["copies"]] == ["Tin", "Ida Quill"]


@pytest.mark.slow
def test_on_a_full_disk_explain_keeps_the_earlier_page_and_names_it(papers_run, data, tmp_path):
    (page := tmp_path / "a.html").write_text("a good page")
    arguments = ["explain", papers_run, data / "test.jsonl", "--out", page, "--limit=1"]
    process = start_on_a_full_disk(*arguments, room=3000)
    assert finish(process, 2)[1].endswith(f"error: {page}: File too large\n")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["a good page"]


def test_text_output_says_what_it_left_out():
    shown = cited_answer(Record(memory=[]), Prediction(text="Ida", missing=["Bo", "Cleo"], truncated=True))
    assert shown.splitlines()[1:] == ["  left out: Bo; Cleo", "  cut off at the run's max_tokens"]


@pytest.mark.parametrize("section", ["config", "earlier"])
def test_a_run_json_that_lacks_a_section_gives_a_message(papers_run, tmp_path, section):
    manifest = RunFolder(papers_run).manifest()
    (tmp_path / "run.json").write_text(json.dumps({k: v for k, v in manifest.items() if k != section}))
    with pytest.raises(hmgen.InputError, match=f"run.json is damaged: it has no {section}"):
        hmgen.load(tmp_path)


@pytest.mark.parametrize("imported", ["hmgen.records", "jax._src.core"])
def test_ctrl_c_during_an_import_ends_a_command_at_once(papers_run, imported):
    process = start_anew("answer", papers_run, env={"PYTHONPROFILEIMPORTTIME": "1"})
    next(line for line in process.stderr if line.endswith(f" {imported}\n"))
    process.send_signal(signal.SIGINT)
    finish(process, -signal.SIGINT, timeout=60)


def test_ctrl_c_while_a_set_is_written_leaves_no_scratch_folder(tmp_path):
    process = start("prepare", write_lines(tmp_path / "a.jsonl", film_records(3000, 0)), "--out", tmp_path)
    wait_until(lambda: any(tmp_path.glob(".preparing-*/train.jsonl")), process)
    process.send_signal(signal.SIGINT)
    finish(process, -signal.SIGINT, timeout=60)
    assert [path.name for path in tmp_path.iterdir()] == ["a.jsonl"]

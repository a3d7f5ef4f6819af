"""`hmgen rank`, on a tiny cross-encoder with random weights."""

import json
import os

import pytest
from commands import command

from hmgen import InputError
from hmgen.records import Record

os.environ["HF_HUB_OFFLINE"] = "1"
torch = pytest.importorskip("torch", reason="PyTorch comes with the rank extra")
transformers = pytest.importorskip("transformers", reason="transformers comes with the rank extra")

from hmgen.data_pipelines.ranking import Ranker  # noqa: E402

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "who", "built", "it", "rains", "ida", "mill"]
QUESTION, TEXTS, WINDOW = "who built it", ["ida built it", "it rains", "mill"], 16


def save(folder, model_class, labels=1):
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=len(WORDS), num_labels=labels, initializer_range=1.0, **sizes)
    model_class(config).save_pretrained(folder)
    numbers = {word: number for number, word in enumerate(WORDS)}
    transformers.BertTokenizer(vocab=numbers, model_max_length=WINDOW).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save(tmp_path_factory.mktemp("ranker"), transformers.BertForSequenceClassification)


def logit(folder, text):
    pair = transformers.AutoTokenizer.from_pretrained(folder)(QUESTION, text, return_tensors="pt")
    return transformers.BertForSequenceClassification.from_pretrained(folder)(**pair).logits.item()


def relevances(folder, texts, question=QUESTION):
    ranked = Ranker(folder).ranked(Record(question=question, passages=texts))
    return [passage.relevance for passage in ranked.passages]


def test_the_command_adds_each_passages_logit_and_keeps_the_record(folder):
    passages = [{"text": text, "selected": text == "mill"} for text in TEXTS]
    records = [
        {"id": "7", "question": QUESTION, "passages": passages, "references": ["Иван"]},
        {"id": "8", "question": QUESTION, "passages": []},
    ]
    printed = command("rank", folder, stdin="\n".join(map(json.dumps, records)))[0]
    ranked = [json.loads(line) for line in printed.splitlines()]
    found = [passage.pop("relevance") for passage in ranked[0]["passages"]]
    assert ranked == records and len(set(found)) == len(TEXTS)
    assert found == pytest.approx([logit(folder, text) for text in TEXTS], abs=1e-3)
    assert relevances(folder, TEXTS[::-1]) == found[::-1]


def test_a_long_passage_has_the_score_of_its_best_window(folder):
    windows = ["it " * 10, "it it ida mill"]  # Ten tokens fit beside the question, and two overlap.
    first, last = (logit(folder, window) for window in windows)
    assert last > first + 0.01
    assert relevances(folder, ["it " * 10 + "ida mill"]) == pytest.approx([last], abs=1e-3)


def test_a_question_that_leaves_too_little_room_is_refused(folder):
    with pytest.raises(InputError, match="has 9 tokens, and this ranker takes 8"):
        relevances(folder, TEXTS, "who " * 9)


@pytest.mark.parametrize(("model_class", "labels"), [("BertModel", 1), ("BertForSequenceClassification", 2)])
def test_a_model_that_is_no_ranker_is_refused(tmp_path, model_class, labels):
    with pytest.raises(InputError, match="not a cross-encoder with one trained output"):
        Ranker(save(tmp_path, getattr(transformers, model_class), labels))


def test_a_folder_with_no_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded as a ranker"):
        Ranker(str(tmp_path))

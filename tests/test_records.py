import io
import json

import pytest

from hmgen import InputError
from hmgen.records import MAX_LINE_BYTES, MAX_SLOTS, Record, parse_lines

GOOD = b'{"question": "who?", "memory": [{"key": "movie", "value": "Tin"}]}'


def parse(content):
    return [record for _, record in parse_lines(Record, io.BytesIO(content), "in.jsonl")]


@pytest.mark.parametrize("content", [b"\xef\xbb\xbf" + GOOD + b"\n", GOOD + b"\r\n", GOOD + b"\n\n \n"])
def test_a_file_as_editors_save_it_reads_like_a_clean_one(content):
    assert parse(content) == parse(GOOD)


def test_the_id_defaults_to_the_line_number():
    assert [record.id for record in parse(GOOD + b"\n\n" + GOOD)] == ["1", "3"]


def test_numbers_stay_as_typed_and_nulls_count_as_absent():
    [record] = parse(b'{"id": 7, "question": null, "memory": [["price", 3.50], ["year", 1966]]}')
    assert (record.id, record.question, [slot.value for slot in record.memory]) == ("7", "", ["3.50", "1966"])


def test_a_line_separator_in_a_value_does_not_end_the_line():
    [record] = parse('{"memory": [["a", "b\u2028c"]]}'.encode())
    assert record.memory[0].value == "b\u2028c"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"memory": [', "not valid JSON"),
        (b"[1]", "expected an object"),
        (b'{"question": "who?"}', "memory: Field required"),
        (b'{"memory": [{"key": "a"}]}', r"memory\[0\].value: Field required"),
        (b'{"memory": [["a", " "]]}', r"memory\[0\].value"),
        (b'{"memory": [["a", ["b"]]]}', r"memory\[0\].value"),
        (b'{"memory": [["a", NaN]]}', "NaN"),
        (b'{"memory": [], "references": "Tin."}', "references"),
        (b'{"passages": ["a", {"text": "b", "relevance": 0}]}', "relevance to every passage, or to none"),
        (b'{"passages": [{"text": "a", "relevance": "nan"}]}', r"passages\[0\].relevance"),
        ('{"memory": [["a", "é"]]}'.encode("latin-1"), "not UTF-8"),
        (json.dumps({"memory": [["a", "b"]] * (MAX_SLOTS + 1)}).encode(), "at most 512"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (MAX_LINE_BYTES + 1), "8 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_record_gives_file_line_and_cause(line, cause):
    with pytest.raises(InputError, match=f"^in.jsonl:2: .*{cause}"):
        parse(GOOD + b"\n" + line)

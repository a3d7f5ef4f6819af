"""Tables of facts, in every layout, and the subject that a question names."""

import datetime
import gzip
from pathlib import Path

import openpyxl
import pytest

from hmgen import InputError
from hmgen.data_pipelines.knowledge_base import KnowledgeBase
from hmgen.data_pipelines.tables.facts import read_facts

FILES = Path(__file__).parent / "fixtures" / "files"
LIT = [("Tin Point", "first_lit", "1888"), ("Elm Rock", "first_lit", "1901")]
KEPT = [("Tin Point", "keeper", "Zoë Quill"), ("Elm Rock", "keeper", "Otto Brel")]
CHECKED = [
    ("Tin Point", "staffed", "yes"),
    ("Tin Point", "inspected", "2021-03-04"),
    ("Elm Rock", "staffed", "no"),
]
EXPECTED = {
    "facts.csv": LIT + KEPT,
    "wide-3.csv": LIT + KEPT,
    "wide-4.csv": [*LIT, *KEPT, ("Tin Point", "height", "30"), ("Elm Rock", "height", "20")],
    "facts.xlsx": LIT + KEPT + CHECKED,
    "facts-piped.txt": KEPT,
    "facts.nt": KEPT,
    "open-quote.tsv": [*KEPT, ("Tin Point", "motto", '"Shine on'), ("Tin Point", "lens", '12"')],
    "inner-quote.tsv": [KEPT[0], ("Tin Point", "nickname", '"Old Tin" of the north')],
}


@pytest.fixture
def read(tmp_path):
    def read(text, name="facts.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return ["/".join(fact) for fact in read_facts(tmp_path / name)]

    return read


@pytest.mark.parametrize("name", EXPECTED)
def test_each_layout_gives_its_facts_plain_or_gzipped(name, tmp_path, caplog):
    (packed := tmp_path / f"{name.upper()}.gz").write_bytes(gzip.compress((FILES / name).read_bytes()))
    assert sorted(read_facts(FILES / name)) == sorted(read_facts(packed)) == sorted(EXPECTED[name])
    assert not caplog.messages


@pytest.mark.parametrize(
    ("text", "facts", "warning"),
    [
        (
            "Kismet;cast;Dietrich, Arnold, Colman\nKismet;year;1944",
            ["Kismet/cast/Dietrich, Arnold, Colman", "Kismet/year/1944"],
            "",
        ),
        ("Kismet;cast;Dietrich, Arnold, Colman", ["Kismet/cast/Dietrich, Arnold, Colman"], "ambiguous"),
        ("light,lit,keeper\nTin,1888,Bo", ["light/lit/keeper", "Tin/1888/Bo"], "could be a header"),
        ("Title,year,1954\nTin,year,1888", ["Title/year/1954", "Tin/year/1888"], "not as a header"),
        ("name,attribute,value\nTin,lit,1888", ["Tin/lit/1888"], ""),
        (
            "Lights\nMade,2024\n\nlight,lit,keeper,keeper\nTin,,Bo,Ida",
            ["Tin/keeper/Bo", "Tin/keeper/Ida"],
            "",
        ),
        ("film,year\nTin,1954", ["Tin/year/1954"], ""),
        ("year,entity\n1954,Tin", ["1954/entity/Tin"], "if they are under 'entity'"),
        ("sep=;\r\nTin;cast;Bo, Ida, Otto", ["Tin/cast/Bo, Ida, Otto"], ""),
        ("id,name,lit\n7,Tin,1888", ["Tin/id/7", "Tin/lit/1888"], ""),
        (",name,lit,m\n0,Tin,1888,9", ["Tin/lit/1888", "Tin/m/9"], ""),
        ("| name | lit |\n|---|---|\n| Tin | 1888 |", ["Tin/lit/1888"], ""),
        ('name\tnote\tlit\nTin\t"a ""b""\nc"\t1', ['Tin/note/a "b" c', "Tin/lit/1"], ""),
        ('Tin,motto,"Shine\nTin,lens,12"', ["Tin/motto/Shine Tin,lens,12"], "part of a quoted cell"),
    ],
)
def test_the_layout_is_found_or_the_doubt_is_told(read, caplog, text, facts, warning):
    assert read(text) == facts
    assert len(caplog.messages) == bool(warning) and warning in caplog.text


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("Tin,lit,1888,kb\nTin,keeper,Bo,kb", "a.csv", "no header"),
        ("name,lit,,m\nTin,1888,Bo,9", "a.csv", "column 3 has a value, and no key"),
        ("name,lit,m\nTin,1,888,9", "a.csv", "expected 3 cells, and found 4"),
        ("Tin,lit\nTin,keeper,Bo\nElm,keeper,Ida", "a.csv", "expected 3 cells, and found 2"),
        ((FILES / "facts.xlsx").read_bytes(), "a.csv", "it is a workbook"),
        ((FILES / "facts.xlsx").read_bytes()[:900], "a.xlsx", "cannot be read as a workbook"),
        (b"\xd0\xcf\x11\xe0", "a.xls", "save it as .xlsx"),
        ("a,b,c", "a.csv.gz", "as gzip"),
        ("", "a.xlsx", "the file is empty"),
        ("<a:b> <a:c> .", "a.nt", r"a\.nt:1: not valid N-Triples"),
    ],
    ids=range(10),
)
def test_a_refusal_names_the_true_cause(read, content, name, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)


def test_a_node_is_called_by_its_label_and_an_address_stays_whole(read):
    label = "<http://www.w3.org/2000/01/rdf-schema#label>"
    lines = [f'<http://a.invalid/Q1> {label} "Zinn"@de', f'<http://a.invalid/Q1> {label} "Tin"@en']
    for value in ("<http://a.invalid/Zo%C3%AB_Quill>", "<http://b.invalid/x_y>", '"3.50"^^<a:decimal>'):
        lines.append(f"<http://a.invalid/Q1> <http://a.invalid/ns#p> {value}")
    assert read(" .\n".join([*lines, ""]), "a.nt") == [
        "Tin/p/Zoë Quill",
        "Tin/p/http://b.invalid/x_y",
        "Tin/p/3.50",
    ]


def test_a_workbook_is_read_as_it_shows_and_nothing_is_passed_over_in_silence(tmp_path, caplog):
    book, path = openpyxl.Workbook(), tmp_path / "a.xlsx"
    for row in (["About", "this"], ["by", "Ida"]):
        book.active.append(row)
    sheet = book.create_sheet("Facts")
    sheet.append(["name", "k"])
    cells = {'"$"#,##0.00': 1200.5, "0%": 0.15, "00000": 501, "0.0": 0.25, '0 "kg"': -3, "General": 0.1 + 0.2}
    for style, value in (cells | {"d/m/yy h:mm": datetime.datetime(2021, 3, 4, 5, 6)}).items():
        sheet.append(["Tin", value])
        sheet.cell(sheet.max_row, 2).number_format = style
    sheet.merge_cells("A2:A8")
    book.save(path)
    shown = ["$1,200.50", "15%", "00501", "0.25", "-3 kg", "0.3", "2021-03-04 05:06:00"]
    assert list(read_facts(path)) == [("Tin", "k", text) for text in shown]
    assert "[Sheet] is not read" in caplog.text
    for value, cause in [("=1+1", "B2 has no stored result"), ("#N/A", "B2 holds the error")]:
        sheet["B2"] = value
        book.save(path)
        with pytest.raises(InputError, match=cause):
            list(read_facts(path))


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    names = ["Tin", "Tin Harbour", "Dune", "Torn", "Torn Curtain", "Who", "The Director", "Rocky II"]
    names += ["Dunn: Fort Tow"]
    path = tmp_path_factory.mktemp("kb") / "facts.csv"
    path.write_text("name,country,year,stars\n" + "".join(f"{name},Norway,1984,2\n" for name in names))
    return KnowledgeBase(path)


@pytest.mark.parametrize(
    ("question", "name", "nearest"),
    [
        ("who directed Tin Harbour 2?", "Tin Harbour 2", "Tin Harbour"),
        ("who directed tin harbour ii", "tin harbour ii", "Tin Harbour"),
        ("who directed Dune: Part Two?", "Dune: Part Two", "Dune"),
        ("who directed Torn Curtian?", "Torn Curtian", "Torn Curtain"),
        ("who directed torn curtian?", "torn curtian", "Torn Curtain"),
        ("who directed Old Tin Harbour?", "Old Tin Harbour", "Tin Harbour"),
        ("who directed Return to Tin Harbour?", "Return to Tin Harbour", "Tin Harbour"),
        ("who directed A Night in Tin Harbour?", "A Night in Tin Harbour", "Tin Harbour"),
        ("who wrote The Last Bride of the Dune?", "The Last Bride of the Dune", "Dune"),
        ("Who directed Tin of the Sea?", "Tin of the Sea", "Tin"),
        ("who is the director of Rocky III?", "Rocky III", "Rocky II"),
    ],
)
def test_a_name_is_not_taken_for_another_subject(base, question, name, nearest):
    found = base.find(question)
    assert found == (None, name) and f"the nearest: {nearest!r}" in base.why_none(found, question)


@pytest.mark.parametrize(
    "question",
    [
        "Is Tin Harbour in Oslo?",
        "Tin Harbour: who made it?",
        "Who Is The CEO Of Tin Harbour?",
        "WHO MADE TIN HARBOUR",
        "who is the CEO of tin harbour?",
        "what is The Country of Tin Harbour?",
        "The Keeper of Tin Harbour is who?",
        "was Ida Quill in Tin Harbour?",
        "who made The Tin Harbour (1984)?",
        "what is Tin Harbour's Country?",
        "who made Tin Harbour 1984?",
    ],
)
def test_what_stands_around_a_name_does_not_hide_it(base, question):
    assert base.topic(question) == "Tin Harbour"


def test_a_reference_settles_where_a_name_ends(base):
    assert base.find("is Dune French?", reference="Dune is not French.").subject == "Dune"
    assert base.find("who made Dune 2?", reference="Dune 2 is by Bo.").subject is None

import pytest

from hmgen.data_pipelines.sources.films.extractor import extract


def values(key, *sentences):
    return [value for found, value in extract(sentences) if found == key]


def test_a_lead_sentence_is_tagged_with_its_genre_phrase_whole():
    lead = "Fog is a 1997 British-American neo-noir crime comedy film written and directed by Ida Quill."
    assert set(extract([lead])) == {
        ("year", "1997"),
        ("nationality", "British-American"),
        ("genre", "neo-noir crime comedy"),
        ("writer", "Ida Quill"),
        ("director", "Ida Quill"),
    }


@pytest.mark.parametrize(
    "name",
    [
        "J. R. Tolley",
        "W.S. Van Orm",
        "Otto van der Brel",
        "Bram Tolley Jr.",
        "Bram Tolley, Jr.",
        "Zoë Márlin-Oße",
        "Una O'Brask",
        'Leo "Tin Ear" Carrow',
        "Pia St. Dorn",
    ],
)
def test_a_name_is_taken_whole_in_a_list_and_at_the_end(name):
    assert values("actor", f"It stars {name}, Cleo Nash, and Ivo Lantry.") == [
        name,
        "Cleo Nash",
        "Ivo Lantry",
    ]
    assert values("director", f"It was directed by {name.removesuffix('.')}.") == [name]


@pytest.mark.parametrize(
    ("key", "sentence", "expected"),
    [
        ("actor", "It stars Cleo Nash as Ann Lee and Ivo Lantry as Tom Lee.", ["Cleo Nash", "Ivo Lantry"]),
        ("actor", "It stars Cleo Nash and Ivo Lantry as Ann and Tom Lee.", ["Cleo Nash", "Ivo Lantry"]),
        ("actor", "Cleo Nash and Ivo Lantry also star.", ["Cleo Nash", "Ivo Lantry"]),
        ("actor", "It stars Cleo Nash's sister.", []),
        ("director", "Directed by Ida Quill, Tin Harbour tells of a flood.", ["Ida Quill"]),
        ("director", "It was directed by Danish filmmaker Ida Quill.", ["Ida Quill"]),
        ("director", "It is a remake of the 1935 film directed by Walt Emmery.", []),
        (
            "writer",
            "It was directed by Ida Quill and written by Quill and Otto Brel.",
            ["Ida Quill", "Otto Brel"],
        ),
        ("writer", "It is based on a novel written by Otto Brel.", []),
        ("source_author", "It is based on a novel written by Otto Brel.", ["Otto Brel"]),
        ("source_title", "It is based on Otto Brel's 1950 novel The Tin of Salt.", ["The Tin of Salt"]),
        ("studio", "It was produced by Ida Quill and Heron Pictures.", ["Heron Pictures"]),
        ("release_day", "It was released on May 4, 1997.", ["May 4"]),
        ("genre", "Fog is a 1997 film directed by Ida Quill.", []),
        ("genre", "Fog is a 1997 Danish-language war drama directed by Ida Quill.", ["war drama"]),
    ],
)
def test_what_is_and_is_not_tagged(key, sentence, expected):
    assert values(key, sentence) == expected


def test_an_empty_article_has_no_tags():
    assert extract([]) == []

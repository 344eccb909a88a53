import pytest

from scorer.game.names import clean_name, name_in, nearly_same_name, same_person, told_apart


@pytest.mark.parametrize(
    "typed", ["", " ", "\u200b", "\u200d \u2060", "\u3164", "\u2800", "\ufe0f"]
)
def test_a_name_that_shows_nothing_is_blank(typed):
    assert clean_name(typed) == ""
    assert not same_person(typed, typed)


@pytest.mark.parametrize("name", ["O’Dell", "👩\u200d🚀", "❤\ufe0f", "علی\u200cرضا", "李"])
def test_cleaning_keeps_a_name_as_its_owner_spells_it(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("O'Dell", "O’Dell"),
        ("O´Dell", "oʼdell"),
        ("Anne-Marie", "Anne\u2011Marie"),
        ("Ann", "A\u200bnn"),
        ("Mary Ann", "MARYANN"),
        ("Straße", "STRASSE"),
        ("Ｂｏ", "bo"),
    ],
)
def test_spellings_of_one_name_are_one_person(one, other):
    assert same_person(one, other)


def test_accents_and_swapped_letters_make_another_person_with_nearly_the_same_name():
    for one, other in [("René", "Rene"), ("Brain", "Brian")]:
        assert not same_person(one, other)
        assert nearly_same_name(one, other)


def test_a_file_name_is_cleaned_like_a_typed_one():
    assert name_in("Round 1/Bob\u202e\x1b.txt") == "Bob"


def test_a_numbered_namesake_never_takes_another_players_name():
    assert told_apart(["Bo (2)", "Bo", "bo"]) == ["Bo (2)", "Bo", "bo (3)"]


def test_only_the_start_of_an_endless_name_is_looked_at():
    accents = "\u0301\u0316" * 60_000
    assert len(clean_name(" " * 1000 + "a" + accents)) == 254
    assert same_person("a" + accents, "A" + accents[:254])
    assert len(set(told_apart(["a" * 300] * 2))) == 2

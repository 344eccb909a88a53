import ast
import pickle
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import scorer
from scorer.common.messages import Message, counted, joined
from scorer.rules.legality import check_kingdom
from tests.kingdoms import typed
from webapp.language.catalogues import LANGUAGES
from webapp.language.messages import translated

SCORER = Path(scorer.__file__).parent


def fields(texts):
    parts = Formatter().parse("".join(texts))
    return {(name, spec, conversion) for _, name, spec, conversion in parts if name}


@pytest.fixture
def say(app):
    def in_language(language, message):
        with app.test_request_context(headers={"Accept-Language": language}):
            return translated(message)

    return in_language


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_scorers_catalogue_holds_each_message_with_its_values_and_no_other(language):
    keywords = {"Message": None, "counted": (1, 2)}
    found = {one[2] for one in extract_from_dir(SCORER, [("**.py", "python")], keywords=keywords)}
    with (SCORER / "translations" / f"{language}.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id and all([*entry.string] or [""])]
    assert found == {entry.id for entry in entries}
    for entry in entries:
        assert fields(entry.string) == fields(entry.id), entry.id


def test_no_warning_or_error_about_a_kingdom_is_written_as_plain_text():
    """These folders hold what the page shows. The other tests check whatever a page draws."""
    plain = [
        f"{path.relative_to(SCORER)}:{call.lineno}"
        for folder in ("rules", "notation", "solitaire", "sheep", "vision/review")
        for path in (SCORER / folder).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("Problem", "Fault", "Note", "Notice", "ScorerError")
        and any(is_a_sentence(argument) for argument in call.args)
    ]
    assert plain == []


def is_a_sentence(node):
    is_text = isinstance(node, ast.Constant) and " " in str(node.value)
    return is_text or isinstance(node, ast.JoinedStr)


def test_a_problem_names_its_square_in_words(say):
    (problem,) = check_kingdom(typed("W0 M3 C M3 W0"))
    assert say("en", problem.summary) == "There are 2 “Mine, 3 crowns” squares, but a box has 1."
    assert say("it", problem.message) == (
        "«Miniera, 3 corone» compare 2 volte, ma una scatola ne contiene 1. "
        "Vedi riga 1, colonna 2; riga 1, colonna 4."
    )


def test_a_message_keeps_its_template_in_another_process(say):
    message = joined(", ", [Message("Wheat"), counted("{count} crown", "{count} crowns", 1)])
    assert say("fr", pickle.loads(pickle.dumps(message))) == "Blé, 1 couronne"


def test_a_users_text_is_neither_translated_nor_filled_in(say):
    assert say("fr", "Wheat") == "Wheat"
    assert say("fr", joined(" ", ["Wheat", "{part0} %(x)s"])) == "Wheat {part0} %(x)s"

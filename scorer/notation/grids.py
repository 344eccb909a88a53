"""Reading typed kingdoms. `Kingdom.lines` writes them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.notation.tokens import EMPTY, SQUARE, is_word, spelled_out
from scorer.notation.typed_lines import at_line, numbered_lines, quoted, split_lines
from scorer.notation.typed_rows import TypedRow, check_row_lengths, grid_rows
from scorer.rules.kingdom import Kingdom, Mark, Square
from scorer.rules.rulebook import Ruleset
from scorer.rules.rulesets import (
    CASTLE_MARKS,
    EVERY_RULEBOOK,
    EVERY_RULESET,
    MARKS,
    TERRAINS,
    family_of,
    rulebooks_of,
)
from scorer.rules.rulesets.kingdomino import KINGDOMINO

MAX_CROWNS = 3
MAX_MARKS = 12
"""The most marks on one square, apart from those that pile up. No game can lay more there."""
MAX_GRID_MARKS = 1_000
"""The most marks in one grid. Each gets its own line of explanation, which takes time."""

_LETTER_MARKS = {mark.letter.upper(): mark for mark in MARKS.values() if mark.letter}
_KINGDOMINO_FAMILY = family_of(KINGDOMINO)
_COLOURS = "|".join(colour for book in EVERY_RULEBOOK for colour in book.castle_colours)
_CASTLE_LINE = re.compile(rf"[^\w#]*#[\s#]*castle:\s*({_COLOURS})\b", re.IGNORECASE)


@lru_cache(maxsize=1024)
def parse_square(token: str) -> Square | None:
    """Read one square, or `None` for an empty place.

    >>> str(parse_square("m3g"))
    'M3g'
    """
    if not token or EMPTY.fullmatch(token):
        return None
    match = SQUARE.fullmatch(token.upper())
    if not match:
        raise ScorerError("bad_grid", _why_no_square(token))
    crowns = int(match["crowns"] or 0)
    if crowns > MAX_CROWNS:
        template = Message("{token} has {crowns} crowns, but a square has 0 to {most}.")
        message = template.filled(token=quoted(token), crowns=crowns, most=MAX_CROWNS)
        raise ScorerError("bad_grid", message)
    letters = (match["letters"] or "") + (match["late_letters"] or "")
    marks = [_LETTER_MARKS[letter] for letter in letters]
    named = [parse_mark(name, not match["terrain"]) for name in match["marks"].split("+")[1:]]
    if (count := sum(not mark.piles_up for mark in named)) > MAX_MARKS:
        template = Message("{token} has {count} marks, but a square takes {most} at most.")
        message = template.filled(token=quoted(token), count=count, most=MAX_MARKS)
        raise ScorerError("bad_grid", message)
    marks += named
    terrain = TERRAINS.get(match["terrain"])
    return Square(terrain, crowns, tuple(sorted(marks)), int(match["layer"] or 1))


def parse_kingdom(text: str) -> Kingdom:
    r"""Read a typed kingdom, without its empty border. It need not obey the rules.

    >>> parse_kingdom("My kingdom\nw,c\n,f1").lines()
    ['W0 C', '. F1']
    """
    return parse_grid(numbered_lines(text), EVERY_RULESET.values()).trimmed()


def parse_grid(
    lines: Iterable[tuple[int, str]], games: Collection[Ruleset] = _KINGDOMINO_FAMILY
) -> Kingdom:
    """Read the grid in these numbered lines, keeping any empty border at the top and the left.

    Its terrains must be those of one of the `games`, and its pieces of any of them.
    """
    rows = grid_rows(lines)
    if (count := sum(token.count("+") for row in rows for token in row.tokens)) > MAX_GRID_MARKS:
        template = Message("A typed grid may have {most} marks; this has {count}.")
        raise ScorerError("too_large", template.filled(most=MAX_GRID_MARKS, count=count))
    squares = [_parse_row(row) for row in rows]
    if not any(map(any, squares)):
        raise NoSquares(
            "bad_grid", Message("No squares were found. Write one row a line, such as: W0 C F1")
        )
    _check_one_game(rows, squares, games)
    check_row_lengths(rows)
    _check_amounts(rows, squares)
    width = max(map(len, squares))
    return Kingdom(tuple((*line, *[None] * (width - len(line))) for line in squares))


def castle_colour_in(text: str) -> str | None:
    """The colour that a comment such as `# Castle: blue` gives."""
    comments = filter(None, map(_CASTLE_LINE.match, split_lines(text)))
    return next((comment[1].lower() for comment in comments), None)


class NoSquares(ScorerError):
    """The text is something other than a grid, such as notes."""


def _parse_row(row: TypedRow) -> list[Square | None]:
    with at_line(row.number):
        return [parse_square(token) for token in row.tokens]


def _check_one_game(
    rows: list[TypedRow], squares: list[list[Square | None]], games: Collection[Ruleset]
) -> None:
    """D lies beside S and F on a keyboard, and such a slip must not pass for a desert."""
    terrains = [square.terrain for line in squares for square in line if square]
    game = max(games, key=lambda one: sum(map(one.terrains.__contains__, terrains)))
    pieces = {mark for book in rulebooks_of(games) for mark in book.marks}
    for row, line in zip(rows, squares, strict=True):
        for token, square in zip(row.tokens, line, strict=True):
            kinds = {mark.kind for mark in square.marks} if square else set()
            own = {square.terrain} if square and square.terrain else set()
            if not (own.issubset(game.terrains) and kinds <= pieces):
                owners = (one.title for one in EVERY_RULESET.values() if one.has_all(own, kinds))
                template = Message("{token} is from {other}, but this grid is read as {game}.")
                other = next(owners, Message("another game"))
                with at_line(row.number):
                    message = template.filled(token=quoted(token), other=other, game=game.title)
                    raise ScorerError("bad_grid", message)


def _check_amounts(rows: list[TypedRow], squares: list[list[Square | None]]) -> None:
    """A second amount may be meant to add to the first, or to replace it."""
    stated: set[Mark] = set()
    for row, line in zip(rows, squares, strict=True):
        marks = (mark for square in line if square for mark in square.marks)
        for mark in (mark for mark in marks if mark.amount is not None):
            if mark.kind in stated:
                template = Message("+{name} is written twice. Write it once, with the whole sum.")
                with at_line(row.number):
                    raise ScorerError("bad_grid", template.filled(name=mark.name))
            stated.add(mark.kind)


def parse_mark(name: str, on_castle: bool) -> Mark:
    """Read what follows a `+`, such as `token` or `coins11`."""
    known = CASTLE_MARKS if on_castle else MARKS
    plain = re.sub("[_\u2010-\u2014]", "-", re.sub("['’]", "", name.lower()))
    numbered = re.fullmatch("(.*?)([0-9]{0,3})", plain, re.DOTALL)
    if numbered and (mark := known.get(numbered[1])) and mark.amount is not None:
        if numbered[2]:
            return replace(mark, amount=int(numbered[2]))
        template = Message("+{name} needs its number, as in C+{name}11.")
        raise ScorerError("bad_grid", template.filled(name=mark.name))
    if mark := known.get(plain):
        return mark
    template = Message("{token} is not a mark. Write one of {names}.")
    names = ", ".join(f"+{name}" for name in MARKS)
    raise ScorerError("bad_grid", template.filled(token=quoted(f"+{name.lower()}"), names=names))


def _why_no_square(token: str) -> Message:
    if short := spelled_out(token):
        return Message(
            "{token} is written {short}. Write each square as a letter and its crowns: W wheat, "
            "F forest, L lake, G grassland, S swamp, M mine. C is the castle, and . is empty.",
            token=quoted(token),
            short=short,
        )
    if re.match("T[1-9]", token, re.IGNORECASE):
        template = Message("{token} is not a square. A town has no crowns, and is written T0.")
        return template.filled(token=quoted(token))
    if token.startswith("+"):
        template = Message("{token} must follow its square with no space, as in W0+token.")
        return template.filled(token=quoted(token))
    message = Message(
        "{token} is not a square. Write W, F, L, G, S or M and then the crowns, "
        "C for the castle, or . for an empty place. Origins has D, G, L, J, Q and V.",
        token=quoted(token),
    )
    if is_word(token):
        return Message("{reason} Put # before a title or a remark.", reason=message)
    return message

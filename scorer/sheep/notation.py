"""The typed file of La Guerre des Moutons: a card a line, as its column, row and regions."""

import re
from collections.abc import Iterable

from scorer.errors import ScorerError
from scorer.rules.kingdom import Position
from scorer.rules.notation import MAX_SIDE, numbered_lines, quoted
from scorer.sheep.rules import COLOURS, FOREST, KINDS, SIDES, Card, Field, Region, facing, region_at

MAX_SHEEP = 99

_NUMBER = re.compile(r"([-+]?[0-9]{1,9})(?:\.0+)?")
# A slip such as blu:E or blue:X must not help its line to pass for a title.
_NEARLY_REGION = re.compile(rf"\w*:[nesw]+(:.*)?|({'|'.join(KINDS)}|red)(:.*|[\W_]?[nesw]+(:.*)?)")
_SIDE_NAMES = dict(zip(SIDES, ("north", "east", "south", "west"), strict=True))
_EXAMPLE = "1 0 village:NW blue:E:2 forest:S"


def parse_field(text: str) -> Field:
    r"""The cards of a typed file. Touching sides must match.

    >>> write_field(parse_field("My field\n0,0,Village:nesw\n1;0;village:WNS red:E:2"))
    '0 0  village:NESW\n1 0  village:NSW pink:E:2\n'
    """
    field: dict[Position, Card] = {}
    lines: dict[Position, int] = {}
    for number, line in numbered_lines(text):
        tokens = _split(line)
        if not tokens or (not field and _is_title(tokens)):
            continue
        try:
            place, card = _parse_place(tokens), parse_card(tokens[2:])
            _check_fit(field, lines, place, card)
        except ScorerError as error:
            raise ScorerError(error.code, f"Line {number}: {error.message}") from None
        field[place], lines[place] = card, number
    if not field:
        raise ScorerError("bad_grid", f"No cards were found. Write one a line, such as: {_EXAMPLE}")
    for numbers, what in zip(zip(*field, strict=True), ("rows", "columns"), strict=True):
        if (span := max(numbers) - min(numbers) + 1) > MAX_SIDE:
            raise ScorerError(
                "too_large", f"A field may have {MAX_SIDE} {what}; this has {span:,}."
            )
    return field


def write_field(field: Field) -> str:
    return "".join(f"{name_place(place)}  {write_card(card)}\n" for place, card in field.items())


def write_card(card: Card) -> str:
    return " ".join(map(str, card))


def name_place(place: Position) -> str:
    """As in the file: the column, then the row."""
    return f"{place[1]} {place[0]}"


def parse_colour(word: str) -> str | None:
    """Some editions have red for pink."""
    colour = word.strip().lower()
    return "pink" if colour == "red" else colour if colour in COLOURS else None


def parse_card(tokens: Iterable[str]) -> Card:
    card = tuple(map(_parse_region, tokens))
    held = "".join(region.sides for region in card)
    for side in SIDES:
        if held.count(side) != 1:
            fault = "no region has" if side not in held else "more than one region has"
            raise _bad(
                f"{fault} the side {side}. A card's regions hold each of N, E, S and W once."
            )
    return card


def _bad(message: str) -> ScorerError:
    return ScorerError("bad_grid", message)


def _split(line: str) -> list[str]:
    spaced = " ".join(re.sub("[,;]", " ", line).split())
    return re.sub(" ?: ?", ":", re.sub("[\u2010-\u2014\u2212]", "-", spaced)).split()


def _is_title(tokens: list[str]) -> bool:
    has_place = len(tokens) > 1 and all(map(_NUMBER.fullmatch, tokens[:2]))
    return not has_place and not any(_NEARLY_REGION.fullmatch(token.lower()) for token in tokens)


def _parse_place(tokens: list[str]) -> Position:
    numbers = []
    for token, what in zip(tokens, ("column", "row"), strict=False):
        if not (match := _NUMBER.fullmatch(token)):
            raise _bad(f"{quoted(token)} is not a {what} number. Write a card as: {_EXAMPLE}")
        numbers.append(int(match[1]))
    if len(tokens) < 3:
        raise _bad(f"a card needs a column, a row and its regions, such as: {_EXAMPLE}")
    return numbers[1], numbers[0]


def _parse_region(token: str) -> Region:
    name, _, rest = token.lower().partition(":")
    letters, _, extra = rest.upper().partition(":")
    kind = parse_colour(name) or name
    if kind not in KINDS:
        raise _bad(f"{quoted(token)} is not a region. Start it with one of {', '.join(KINDS)}.")
    held = "".join(side for side in SIDES if side in letters)
    if not held or len(held) != len(letters):
        raise _bad(f"{quoted(token)} needs its sides, each of N, E, S and W once at most.")
    if not extra:
        return Region(kind, held)
    if kind == FOREST and extra in ("WOLF", "HUNTER"):
        return Region(kind, held, figure="wolf" if extra == "WOLF" else "hunter")
    if kind in COLOURS and (count := _NUMBER.fullmatch(extra)) and 0 <= int(count[1]) <= MAX_SHEEP:
        return Region(kind, held, int(count[1]))
    takes = f"0 to {MAX_SHEEP} sheep" if kind in COLOURS else "wolf or hunter"
    if kind not in (*COLOURS, FOREST):
        raise _bad(f"{quoted(token)} is a village, which takes nothing after its sides.")
    raise _bad(f"{quoted(token)} may end in {takes}; got {quoted(extra.lower())}.")


def _check_fit(field: Field, lines: dict[Position, int], place: Position, card: Card) -> None:
    if place in field:
        raise _bad(f"line {lines[place]} already has a card at {name_place(place)}.")
    for side in SIDES:
        own, other = region_at(card, side), facing(field, place, side)
        if other and other.region.kind != own.kind:
            raise _bad(
                f"the {_SIDE_NAMES[side]} side is {own.kind}, but it touches {other.region.kind} "
                f"on the card at {name_place(other.place)} (line {lines[other.place]})."
            )

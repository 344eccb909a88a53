"""Reads and writes the typed file of La Guerre des Moutons, which has one card on each line."""

import re
from collections.abc import Iterable

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.notation.typed_lines import MAX_SIDE, at_line, numbered_lines, quoted
from scorer.rules.kingdom import Position
from scorer.sheep.rules import COLOURS, FOREST, KINDS, SIDES, Card, Field, Region, facing, region_at

MAX_SHEEP = 99

_NUMBER = re.compile(r"([-+]?[0-9]{1,9})(?:\.0+)?")
# A line with a slip such as blu:E or blue:X must be refused, and not skipped as a title.
_NEARLY_REGION = re.compile(rf"\w*:[nesw]+(:.*)?|({'|'.join(KINDS)}|red)(:.*|[\W_]?[nesw]+(:.*)?)")
_SIDE_NAMES = {
    "N": Message("north"),
    "E": Message("east"),
    "S": Message("south"),
    "W": Message("west"),
}
_EXAMPLE = "1 0 village:NW blue:E:2 forest:S"


def parse_field(text: str) -> Field:
    r"""Parse the cards of a typed file, and check that touching sides match.

    >>> write_field(parse_field("My field\n0,0,Village:nesw\n1;0;village:WNS red:E:2"))
    '0 0  village:NESW\n1 0  village:NSW pink:E:2\n'
    """
    field: dict[Position, Card] = {}
    lines: dict[Position, int] = {}
    for number, line in numbered_lines(text):
        tokens = _split(line)
        if not tokens or (not field and _is_title(tokens)):
            continue
        with at_line(number):
            place, card = _parse_place(tokens), parse_card(tokens[2:])
            _check_fit(field, lines, place, card)
        field[place], lines[place] = card, number
    if not field:
        raise _bad(Message("No cards were found. Write one a line, such as: {example}"))
    too_large = (
        Message("A field may have {most} rows; this has {span}."),
        Message("A field may have {most} columns; this has {span}."),
    )
    for numbers, template in zip(zip(*field, strict=True), too_large, strict=True):
        if (span := max(numbers) - min(numbers) + 1) > MAX_SIDE:
            raise ScorerError("too_large", template.filled(most=MAX_SIDE, span=f"{span:,}"))
    return field


def write_field(field: Field) -> str:
    return "".join(f"{name_place(place)}  {write_card(card)}\n" for place, card in field.items())


def write_card(card: Card) -> str:
    return " ".join(map(str, card))


def name_place(place: Position) -> str:
    """Name a place as the file does: the column, then the row."""
    return f"{place[1]} {place[0]}"


def parse_colour(word: str) -> str | None:
    """The shepherd's colour that a word names, if any. Some editions have red for pink."""
    colour = word.strip().lower()
    return "pink" if colour == "red" else colour if colour in COLOURS else None


def parse_card(tokens: Iterable[str]) -> Card:
    card = tuple(map(_parse_region, tokens))
    held = "".join(region.sides for region in card)
    for side in SIDES:
        if held.count(side) != 1:
            fault = (
                Message("more than one region has the side {side}.", side=side)
                if side in held
                else Message("no region has the side {side}.", side=side)
            )
            raise _bad(
                Message("{fault} A card's regions hold each of N, E, S and W once."), fault=fault
            )
    return card


def _bad(template: Message, **values: object) -> ScorerError:
    return ScorerError("bad_grid", template.filled(example=_EXAMPLE, **values))


def _split(line: str) -> list[str]:
    spaced = " ".join(re.sub("[,;]", " ", line).split())
    return re.sub(" ?: ?", ":", re.sub("[\u2010-\u2014\u2212]", "-", spaced)).split()


def _is_title(tokens: list[str]) -> bool:
    has_place = len(tokens) > 1 and all(map(_NUMBER.fullmatch, tokens[:2]))
    return not has_place and not any(_NEARLY_REGION.fullmatch(token.lower()) for token in tokens)


def _parse_place(tokens: list[str]) -> Position:
    numbers = []
    faults = (
        Message("{token} is not a column number. Write a card as: {example}"),
        Message("{token} is not a row number. Write a card as: {example}"),
    )
    for token, fault in zip(tokens, faults, strict=False):
        if not (match := _NUMBER.fullmatch(token)):
            raise _bad(fault, token=quoted(token))
        numbers.append(int(match[1]))
    if len(tokens) < 3:
        raise _bad(Message("a card needs a column, a row and its regions, such as: {example}"))
    return numbers[1], numbers[0]


def _parse_region(token: str) -> Region:
    name, _, rest = token.lower().partition(":")
    letters, _, extra = rest.upper().partition(":")
    kind = parse_colour(name) or name
    if kind not in KINDS:
        raise _bad(
            Message("{token} is not a region. Start it with one of {names}."),
            token=quoted(token),
            names=", ".join(KINDS),
        )
    held = "".join(side for side in SIDES if side in letters)
    if not held or len(held) != len(letters):
        raise _bad(
            Message("{token} needs its sides, each of N, E, S and W once at most."),
            token=quoted(token),
        )
    if not extra:
        return Region(kind, held)
    if kind == FOREST and extra in ("WOLF", "HUNTER"):
        return Region(kind, held, figure="wolf" if extra == "WOLF" else "hunter")
    if kind in COLOURS and (count := _NUMBER.fullmatch(extra)) and 0 <= int(count[1]) <= MAX_SHEEP:
        return Region(kind, held, int(count[1]))
    if kind in COLOURS:
        fault = Message("{token} may end in 0 to {most} sheep; got {ending}.")
    elif kind == FOREST:
        fault = Message("{token} may end in wolf or hunter; got {ending}.")
    else:
        fault = Message("{token} is a village, which takes nothing after its sides.")
    raise _bad(fault, token=quoted(token), most=MAX_SHEEP, ending=quoted(extra.lower()))


def _check_fit(field: Field, lines: dict[Position, int], place: Position, card: Card) -> None:
    if place in field:
        fault = Message("line {line} already has a card at {place}.")
        raise _bad(fault, line=lines[place], place=name_place(place))
    for side in SIDES:
        own, other = region_at(card, side), facing(field, place, side)
        if other and other.region.kind != own.kind:
            raise _bad(
                Message(
                    "the {side} side is {own}, but it touches {other} "
                    "on the card at {place} (line {line})."
                ),
                side=_SIDE_NAMES[side],
                own=own.kind,
                other=other.region.kind,
                place=name_place(other.place),
                line=lines[other.place],
            )

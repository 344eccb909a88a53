"""The Court: resource tokens, buildings that add crowns, and characters who score neighbours.

The values agree between odrevet/kingdomino_score, Acemond/Kingdomino and pictures of the
characters. The buildings' split by terrain rests on the first alone, and affects only warnings and
what the page offers: three of one crown each for wheat, forest and lake, and one of each size for
grassland and swamp. Which crowns the king counts is this project's reading.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from scorer.common.messages import Message, counted, joined
from scorer.rules.kingdom import Kingdom, Mark, Position, Square, Terrain, around
from scorer.rules.labels import crowns_label
from scorer.rules.lines import ScoreLine
from scorer.rules.problems import Problem
from scorer.rules.rulebook import Expansion, Squares

TOKEN = Mark("token", Message("Resource token"))
BUILDING = Mark("building", Message("Building"), crowns=1)
LARGE_BUILDING = Mark("building2", Message("Large building"), crowns=2)

RESOURCE_TERRAINS = (Terrain.WHEAT, Terrain.FOREST, Terrain.LAKE, Terrain.GRASSLAND)
BUILDINGS = {
    (BUILDING, Terrain.WHEAT): 3,
    (BUILDING, Terrain.FOREST): 3,
    (BUILDING, Terrain.LAKE): 3,
    (BUILDING, Terrain.GRASSLAND): 1,
    (LARGE_BUILDING, Terrain.GRASSLAND): 1,
    (BUILDING, Terrain.SWAMP): 1,
    (LARGE_BUILDING, Terrain.SWAMP): 1,
}
"""How many the box has of each."""


@dataclass(frozen=True)
class Interest:
    """What a character scores on the eight squares around it."""

    points: int
    """The points for each thing that it counts."""
    count_on: Callable[[Square], int]
    words: Callable[[int], Message]
    token_terrains: tuple[Terrain, ...] = ()
    """The terrains whose tokens it counts."""


@dataclass(frozen=True)
class Character:
    mark: Mark
    points: int
    interest: Interest | None = None
    """The soldiers have none."""


def _tokens(
    points: int, terrains: tuple[Terrain, ...], words: Callable[[int], Message]
) -> Interest:
    def count_on(square: Square) -> int:
        return square.marks.count(TOKEN) if square.terrain in terrains else 0

    return Interest(points, count_on, words, terrains)


def _characters_on(square: Square) -> list[Character]:
    return [CHARACTERS[mark] for mark in square.marks if mark in CHARACTERS]


_WHEAT = _tokens(
    3, (Terrain.WHEAT,), lambda n: counted("{count} wheat token", "{count} wheat tokens", n)
)
_WOOD = _tokens(
    3, (Terrain.FOREST,), lambda n: counted("{count} wood token", "{count} wood tokens", n)
)
_FISH = _tokens(
    3, (Terrain.LAKE,), lambda n: counted("{count} fish token", "{count} fish tokens", n)
)
_SHEEP = _tokens(
    3, (Terrain.GRASSLAND,), lambda n: counted("{count} sheep token", "{count} sheep tokens", n)
)
_ANY_TOKEN = _tokens(2, tuple(Terrain), lambda n: counted("{count} token", "{count} tokens", n))
_CROWNS = Interest(1, lambda square: square.crowns_in_view, crowns_label)
_ANY_CHARACTER = Interest(
    2,
    lambda square: len(_characters_on(square)),
    lambda n: counted("{count} character", "{count} characters", n),
)
_SOLDIERS = Interest(
    3,
    lambda square: sum(one.interest is None for one in _characters_on(square)),
    lambda n: counted("{count} soldier", "{count} soldiers", n),
)

CHARACTERS = {
    character.mark: character
    for character in (
        Character(Mark("farmer", Message("Farmer")), 3, _WHEAT),
        Character(Mark("lumberjack", Message("Lumberjack")), 3, _WOOD),
        Character(Mark("fisherman", Message("Fisherman")), 3, _FISH),
        Character(Mark("shepherdess", Message("Shepherdess")), 3, _SHEEP),
        Character(Mark("merchant", Message("Merchant")), 2, _ANY_TOKEN),
        Character(Mark("king", Message("King")), 0, _CROWNS),
        Character(Mark("queen", Message("Queen"), castle_name="court-queen"), 2, _ANY_CHARACTER),
        Character(Mark("captain", Message("Captain")), 1, _SOLDIERS),
        Character(Mark("swordsman", Message("Swordsman")), 3),
        Character(Mark("axeman", Message("Axeman")), 3),
        Character(Mark("light-archer", Message("Light archer")), 4),
        Character(Mark("heavy-archer", Message("Heavy archer")), 4),
    )
}
TILES = (BUILDING, LARGE_BUILDING, *CHARACTERS)


def takes_token(square: Square) -> bool:
    """Whether a token lay here when the domino was placed."""
    return square.terrain in RESOURCE_TERRAINS and not square.crowns


def takes_tile(square: Square) -> bool:
    """Whether a building or a character may lie here, once any token has gone."""
    return not square.is_castle and not square.crowns


def _with_tokens(squares: Squares, places: Sequence[Position]) -> Iterator[Squares]:
    laid = (place for place in places if takes_token(squares[place]))
    yield {**squares, **{place: squares[place].with_marks([TOKEN]) for place in laid}}


def _tiles(kingdom: Kingdom) -> Iterator[tuple[Position, Square, Mark]]:
    for place, square in kingdom.squares():
        yield from ((place, square, mark) for mark in square.marks if mark in TILES)


def _score(kingdom: Kingdom) -> Iterator[ScoreLine]:
    for place, square, mark in _tiles(kingdom):
        line = partial(ScoreLine, f"court:{mark.name}", positions=(place,))
        if mark not in CHARACTERS:
            reason = Message("Adds {crowns} to its territory", crowns=crowns_label(mark.crowns))
            yield line(_tile_label(mark, square.terrain), reason, None)
        else:
            yield line(mark.label, *_character_points(CHARACTERS[mark], kingdom, place))


def _character_points(
    character: Character, kingdom: Kingdom, place: Position
) -> tuple[Message, int]:
    if not (interest := character.interest):
        return Message("A soldier"), character.points
    count = sum(interest.count_on(square) for square in map(kingdom.at, around(place)) if square)
    reason = Message("{each} × {things} around", each=interest.points, things=interest.words(count))
    if character.points:
        reason = joined(" + ", [character.points, reason])
    return reason, character.points + interest.points * count


def _tile_label(mark: Mark, terrain: Terrain | None) -> Message:
    return joined(" · ", [mark.label, terrain.label]) if terrain else mark.label


def _tile_places(kingdom: Kingdom) -> dict[tuple[Mark, Terrain | None], list[Position]]:
    """Where each kind of tile lies. Buildings differ by terrain, and characters do not."""
    places = defaultdict(list)
    for place, square, mark in _tiles(kingdom):
        places[mark, None if mark in CHARACTERS else square.terrain].append(place)
    return places


def _supply(mark: Mark, terrain: Terrain | None) -> int:
    return 1 if mark in CHARACTERS else BUILDINGS.get((mark, terrain), 0) if terrain else 0


def _too_many(design: tuple[Mark, Terrain | None], count: int) -> Message:
    template = Message("“{tile}” appears {count} times, but The Court has {limit}.")
    return template.filled(tile=_tile_label(*design), count=count, limit=_supply(*design))


def _check_kingdom(kingdom: Kingdom) -> Iterator[Problem]:
    squares = dict(kingdom.squares())
    if stray := tuple(p for p, s in squares.items() if s.marks.count(TOKEN) > takes_token(s)):
        summary = Message(
            "Tokens lie one to a square, on crownless wheat, forest, lake or grassland."
        )
        yield Problem("misplaced_token", summary, stray)
    tiles = Counter(place for place, _, _ in _tiles(kingdom))
    if crowded := tuple(
        place
        for place, count in tiles.items()
        if count > 1 or TOKEN in squares[place].marks or not takes_tile(squares[place])
    ):
        summary = Message("A tile needs a square of terrain with no crown, token or other tile.")
        yield Problem("misplaced_tile", summary, crowded)
    for design, places in _tile_places(kingdom).items():
        if not _supply(*design):
            summary = Message("The Court has no tile “{tile}”.", tile=_tile_label(*design))
            yield Problem("no_such_tile", summary, tuple(places))
        elif len(places) > _supply(*design):
            yield Problem("too_many_tiles", _too_many(design, len(places)), tuple(places))


def _check_game(kingdoms: Sequence[Kingdom]) -> Iterator[Problem]:
    holders: dict[tuple[Mark, Terrain | None], dict[int, int]] = defaultdict(dict)
    for index, kingdom in enumerate(kingdoms):
        for design, places in _tile_places(kingdom).items():
            holders[design][index] = len(places)
    for design, held in holders.items():
        if len(held) > 1 and 0 < _supply(*design) < (count := sum(held.values())):
            yield Problem("too_many_tiles", _too_many(design, count), kingdoms=tuple(held))


COURT = Expansion(
    "court",
    Message("The Court"),
    marks=(TOKEN, *TILES),
    on_laying=_with_tokens,
    score=_score,
    check_kingdom=_check_kingdom,
    check_game=_check_game,
)

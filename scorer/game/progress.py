"""Whether a photographed game is over, and how many rounds it has left.

Everybody gets as many dominoes, so the fullest kingdom shows how far the game has come. A missing
domino may be one that is still to come, or a discard. A discard fitted nowhere, so the share of the
box that fits nowhere in a kingdom, multiplied over the missing dominoes, is a rough chance that
they were all discards. A kingdom that is cut off or covered only shows that the game came that far.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import product

from scorer.game.results import GameResult, KingdomResult, Progress
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import DUEL_SIZE, STANDARD_SIZE, Options
from scorer.rules.room import Room, stock_of

_USUAL_DISCARDS, _MOST_DISCARDS = 1, 3
"""Of every 12 dominoes. Of 58 real kingdoms, 12 had one discard and none had two."""
_UNLIKELY, _UNBELIEVABLE = 1e-3, 1e-5
"""Chances that all the missing dominoes are discards. docs/in-progress.md measures these."""


@dataclass(frozen=True)
class _Builder:
    """What one kingdom says of its player's turns."""

    laid: int
    misfits: float | None = None
    """The share of the box that fits nowhere in it. `None` unless a photo shows all of it."""

    @property
    def never_discarded(self) -> bool:
        return self.misfits == 0


def with_progress(
    game: GameResult, stated: Options, photographed: Collection[int] | None = None
) -> GameResult:
    """The game with its `progress`. Leave this out for a game that the players say is over.

    `stated` are the options as the players gave them. `photographed` has the `Standing.index` of
    each kingdom that comes from a photo, which by default is all of them. Only those can show that
    a game goes on.
    """
    results = [standing.result for standing in game.in_order]
    photographed = range(len(results)) if photographed is None else photographed
    if not photographed or game.decided_by == "outright" or any(r.is_bare_total for r in results):
        return game
    size = game.options.size or STANDARD_SIZE
    builders = [_builder(one, index in photographed) for index, one in enumerate(results)]
    finished = _is_finished(builders, size, len(game.spares))
    # A discard that lies against a finished kingdom makes it look like half a duel.
    is_guessed = size == DUEL_SIZE and not stated.size
    if finished is False and is_guessed and all(_is_nearly_small(r.kingdom) for r in results):
        finished = None if len(results) not in game.options.ruleset.always_large else False
    rounds = 0 if finished else _rounds_left(builders, size)
    return replace(game, progress=Progress(finished, rounds))


def dominoes_in(kingdom: Kingdom) -> int:
    """Half a domino counts as one, since its other half must be somewhere."""
    return math.ceil(sum(not square.is_castle for _, square in kingdom.squares()) / 2)


def dominoes_dealt(size: int) -> int:
    return size**2 // 2


def dominoes_a_round(players: int, size: int) -> int:
    """Two players have two kings each. A lone 7x7 is half of their game."""
    return 2 if players == 2 or (players == 1 and size == DUEL_SIZE) else 1


def _builder(result: KingdomResult, photographed: bool) -> _Builder:
    kingdom, size = result.kingdom.trimmed(), result.score.size
    is_whole = kingdom.castle and max(kingdom.height, kingdom.width) <= size
    if not (photographed and is_whole) or _may_be_larger(result):
        return _Builder(dominoes_in(kingdom))
    room, stock = Room.of(kingdom, size), stock_of(result.options.box)
    misfits = sum(count for terrains, count in stock.items() if not any(room.slots(terrains)))
    return _Builder(dominoes_in(kingdom), misfits / stock.total())


def _may_be_larger(result: KingdomResult) -> bool:
    if not (result.reach and result.reach.possibilities.bounded):
        return bool(result.causes)
    faces = (both for way in result.reach.possibilities.ways for both in way.faces.items())
    return any(face and not result.kingdom.at(place) for place, face in faces)


def _is_finished(builders: Collection[_Builder], size: int, spares: int) -> bool | None:
    """`True` if nothing fits anywhere, or the fullest kingdom lacks only the usual discards and
    discards explain the rest. `False` if all lack more, and discards cannot explain it.
    """
    if all(one.misfits == 1 for one in builders):
        return True
    dealt = dominoes_dealt(size)
    lacking = [(dealt - one.laid, one.misfits) for one in builders]
    seen = [(count, misfits) for count, misfits in lacking if misfits is not None and misfits < 1]
    chance = math.prod(misfits**count for count, misfits in seen)
    is_far_behind = any(count > _MOST_DISCARDS * dealt / 12 for count, _ in seen)
    goes_on = is_far_behind or chance < _UNBELIEVABLE
    least = min(count for count, _ in lacking)
    if least > _USUAL_DISCARDS * dealt / 12:
        return False if goes_on else None
    # With nobody's kingdom full, a whole round may be left, and its dominoes lie on the table.
    may_go_on = least and (chance < _UNLIKELY or spares >= max(len(builders), 3))
    return None if goes_on or may_go_on else True


def _rounds_left(builders: Collection[_Builder], size: int) -> int:
    """With the round that is under way. Discards that nobody can see make it too high."""
    at_once = dominoes_a_round(len(builders), size)
    most = max(one.laid for one in builders)
    waiting = (one.laid for one in builders if one.never_discarded and one.laid >= most - at_once)
    return max(math.ceil((dominoes_dealt(size) - min(waiting, default=most)) / at_once), 1)


def _is_nearly_small(kingdom: Kingdom) -> bool:
    """Whether it is a nearly full 5x5, but for one domino at most."""
    places = [place for place, _ in kingdom.squares()]
    inside = max(
        sum(
            0 <= row - top < STANDARD_SIZE and 0 <= col - left < STANDARD_SIZE
            for row, col in places
        )
        for top, left in product(range(3), repeat=2)
    )
    return len(places) - inside <= 2 and inside >= STANDARD_SIZE**2 - 2 * _MOST_DISCARDS

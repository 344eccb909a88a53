"""The steps in which a finished game is counted up. static/count-up.js plays them."""

from dataclasses import dataclass

from flask_babel import gettext as _

from scorer.rules.kingdom import Terrain
from scorer.table.dynasty import Dynasty
from scorer.table.players import RankedPlayer
from scorer.table.record import points_by_terrain
from scorer.table.standings import TableStandings
from webapp.kingdomino.wording import total_text
from webapp.language.words import terrain_name


@dataclass(frozen=True)
class CountedPlayer:
    name: str
    colour: str | None
    rank: int
    total: str
    """As it is shown at the end."""
    entry: RankedPlayer | None
    """Someone who played only a Dynasty's earlier games has none."""


@dataclass(frozen=True)
class CountStep:
    label: str
    terrain: Terrain | None
    points: list[int]
    """For each player."""


@dataclass(frozen=True)
class CountUp:
    players: list[CountedPlayer]
    steps: list[CountStep]


def count_up(standings: TableStandings, dynasty: Dynasty | None) -> CountUp | None:
    """There is nothing to count for a lone player, or for a win that is not on points."""
    if (
        standings.provisional
        or standings.hides_result
        or not standings.entries[1:]
        or standings.result.decided_by == "outright"
    ):
        return None
    entries = {entry.seat.id: entry for entry in standings.entries}
    if dynasty and dynasty.decided:
        rows = [
            (
                CountedPlayer(
                    line.name,
                    line.seat.colour,
                    line.rank,
                    str(line.total),
                    entries[line.seat.id] if line.games[-1] is not None else None,
                ),
                sum(filter(None, line.games[:-1])),
            )
            for line in dynasty.lines
        ]
    else:
        rows = [
            (
                CountedPlayer(
                    one.name, one.seat.colour, one.rank, total_text(one, short=True), one
                ),
                0,
            )
            for one in entries.values()
        ]
    rows.sort(key=lambda row: row[0].name)  # The order must not give the winner away.
    players = [player for player, _earlier in rows]
    terrains = [points_by_terrain(one.entry.score) if one.entry else {} for one in players]
    head_starts = [one.entry.seat.head_start if one.entry else 0 for one in players]
    rest = [
        one.entry.score.total - sum(points.values()) - start if one.entry else 0
        for one, points, start in zip(players, terrains, head_starts, strict=True)
    ]
    has_bare_total = any(entry.result.is_bare_total for entry in entries.values())
    steps = [
        CountStep(_("Earlier games"), None, [earlier for _player, earlier in rows]),
        CountStep(_("Head start"), None, head_starts),
        *(
            CountStep(terrain_name(one), one, [points.get(one.value, 0) for points in terrains])
            for one in standings.options.ruleset.terrains
        ),
        CountStep(_("Other points") if has_bare_total else _("Bonuses"), None, rest),
    ]
    steps = [step for step in steps if any(step.points)]
    return CountUp(players, steps) if steps else None

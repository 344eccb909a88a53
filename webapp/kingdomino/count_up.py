"""The steps in which a finished game is counted up. static/count-up.js plays them."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from flask_babel import gettext as _

from scorer.rules.kingdom import Terrain
from scorer.table.dynasty import Dynasty
from scorer.table.record import points_by_terrain
from scorer.table.standings import TableStandings
from webapp.kingdomino.wording import total_text
from webapp.language.words import terrain_name
from webapp.storage.store import Game

_SAME_EVENING = timedelta(hours=12)


@dataclass(frozen=True)
class CountedPlayer:
    name: str
    colour: str | None
    rank: int
    total: str
    """As it is shown at the end."""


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
    is_recent: bool
    """Whether a phone that opens the game only now should still see it counted."""


def count_up(game: Game, standings: TableStandings, dynasty: Dynasty | None) -> CountUp | None:
    """There is nothing to count for a lone player, or for a win that is not on points."""
    if (
        standings.provisional
        or not standings.entries[1:]
        or standings.result.decided_by == "outright"
    ):
        return None
    entries = {entry.seat.id: entry for entry in standings.entries}
    if dynasty and dynasty.decided:
        # Someone who played only the earlier games may have left their seat to a substitute.
        rows = [
            (
                CountedPlayer(line.name, line.seat.colour, line.rank, str(line.total)),
                entries[line.seat.id] if line.games[-1] is not None else None,
                sum(filter(None, line.games[:-1])),
            )
            for line in dynasty.lines
        ]
    else:
        rows = [
            (CountedPlayer(one.name, one.seat.colour, one.rank, total_text(one)), one, 0)
            for one in entries.values()
        ]
    rows.sort(key=lambda row: row[0].name)  # The starting order must not give the winner away.
    terrains = [points_by_terrain(entry.score) if entry else {} for _one, entry, _sum in rows]
    rest = [
        entry.score.total - sum(points.values()) if entry else 0
        for (_one, entry, _sum), points in zip(rows, terrains, strict=True)
    ]
    has_bare_total = any(entry.result.is_bare_total for entry in entries.values())
    steps = [
        CountStep(_("Earlier games"), None, [earlier for _one, _entry, earlier in rows]),
        *(
            CountStep(terrain_name(one), one, [points.get(one.value, 0) for points in terrains])
            for one in standings.options.ruleset.terrains
        ),
        CountStep(_("Other points") if has_bare_total else _("Bonuses"), None, rest),
    ]
    steps = [step for step in steps if any(step.points)]
    is_recent = datetime.now(UTC) - game.created < _SAME_EVENING
    return CountUp([row[0] for row in rows], steps, is_recent) if steps else None

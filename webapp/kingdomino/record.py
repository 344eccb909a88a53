"""A game's lines among past games."""

from collections import Counter

from scorer.rules.options import STANDARD_SIZE, Options
from scorer.rules.rulesets import RULESETS
from scorer.rules.scoring import Score
from webapp.games.kinds import PlayerResult
from webapp.kingdomino.names import name_keys
from webapp.kingdomino.standings import RankedPlayer, standings_of
from webapp.kingdomino.stored import table_of
from webapp.kingdomino.wording import open_range
from webapp.language.messages import translated
from webapp.storage.store import Game
from webapp.storage.summaries import person_named


def results(game: Game) -> list[PlayerResult]:
    """Each player's result, best first. A kingdom whose entry was never begun has none."""
    standings = standings_of(table_of(game))
    entries = [one for one in standings.entries if one.layout.squares or "total" in one.board]
    keys = name_keys(standings.table)

    def result(entry: RankedPlayer) -> PlayerResult:
        player, key = entry.player, keys[entry.player["id"]]
        low, high = open_range(entry) or (None, None)
        return PlayerResult(
            key,
            entry.score.total,
            entry.rank if len(entries) > 1 else None,
            " / ".join(entry.kingdom.trimmed().lines()) if entry.layout.squares else "",
            final=not standings.provisional,
            named=bool(player["name"]),
            person=player.get("person", person_named(key)) if player["name"] else "",
            player_id=player["id"],
            colour=player["colour"] or "",
            variant=variant_of(standings.options),
            exact=not (entry.needs_review or entry.has_questions or entry.unfinished),
            low=low,
            high=high,
            terrains=points_by_terrain(entry.score),
        )

    return list(map(result, entries))


def points_by_terrain(score: Score) -> dict[str, int]:
    points: Counter[str] = Counter()
    for territory in score.territories:
        points[territory.terrain.value] += territory.points
    return dict(points)


def variant_of(options: Options) -> str:
    """The ruleset and the size, as in "kingdomino 5". Only such games' totals compare."""
    return f"{options.ruleset.name} {options.size or STANDARD_SIZE}"


def variant_title(variant: str) -> str:
    name, _space, size = variant.partition(" ")
    return f"{translated(RULESETS[name].title)} {size}×{size}"

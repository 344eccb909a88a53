"""Verdicts and broken rules as sentences, in the reader's language."""

from itertools import combinations

from flask_babel import gettext as _

from scorer.rules.problems import ProblemCode
from webapp.kingdomino.seating import look_alike
from webapp.kingdomino.standings import TableStandings
from webapp.language.messages import translated
from webapp.language.verdicts import listed


def reason_text(standings: TableStandings) -> str:
    """What parts the first two."""
    leader, (best, next_best) = standings.entries[0], standings.result.margin or (0, 0)
    values = {"name": leader.name, "total": leader.score.total, "best": best, "next": next_best}
    match standings.result.decided_by:
        case "points":
            return _("On points, %(best)d to %(next)d.", **values)
        case "largest_territory":
            return _(
                "Tied on %(total)d; %(name)s has the largest territory, %(best)d to %(next)d.",
                **values,
            )
        case "crowns":
            return _(
                "Tied on %(total)d and on the largest territory; "
                "%(name)s has the most crowns, %(best)d to %(next)d.",
                **values,
            )
    return _("Tied on %(total)d, on the largest territory and on crowns.", **values)


def game_warnings(standings: TableStandings) -> list[str]:
    twins = [
        _("%(names)s seem to have the same kingdom.", names=listed([one.name, other.name]))
        for one, other in combinations(standings.entries, 2)
        if look_alike(one.kingdom, other.kingdom)
    ]
    # A repeat also overdraws the box, which would only distract from it.
    covered = {ProblemCode.SAME_KINGDOM, *([ProblemCode.TWO_BOXES] if twins else [])}
    return twins + [
        translated(p.summary) for p in standings.result.problems if p.code not in covered
    ]

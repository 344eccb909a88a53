"""Why the ranking is as it is, in the reader's language."""

from itertools import pairwise

from flask_babel import gettext as _

from scorer.rules.problems import ProblemCode
from scorer.rules.ranking import rank_scores
from scorer.rules.rulesets.queendomino import NO_QUEEN, QUEEN_LACKS_TOWERS
from webapp.kingdomino.expansions.parts import outright_win
from webapp.kingdomino.standings import RankedPlayer, TableStandings
from webapp.language.messages import translated
from webapp.language.verdicts import listed


def reason_text(standings: TableStandings) -> str:
    """What parts the first two, or why that cannot be said yet."""
    leader = standings.entries[0]
    if leader.score.wins_outright and (why := outright_win(leader.layout, standings.options)):
        return why
    if standings.awaited:
        return _("Waiting for %(names)s.", names=listed(standings.awaited))
    if standings.someone_may_be_missing:
        return _("A player may be missing.")
    if not standings.provisional and any(map(open_range, standings.entries[:2])):
        return _("On points, whatever the squares in doubt turn out to be.")
    return _parting(*standings.entries[:2])


def total_text(entry: RankedPlayer) -> str:
    """The total, or the totals that its photo still allows, as in "41 to 43"."""
    if span := open_range(entry):
        low, high = (str(one).replace("-", "−") for one in span)
        return _("%(low)s to %(high)s", low=low, high=high)
    return str(entry.score.total).replace("-", "−")


def open_range(entry: RankedPlayer) -> tuple[int, int] | None:
    """The lowest and highest total, where a doubt lets them differ and they are known."""
    span = entry.result.total_range
    return span if span and span[0] < span[1] else None


def tie_texts(standings: TableStandings) -> list[str]:
    """For each tie on points that `reason_text` leaves unexplained."""
    finished = [
        entry
        for entry in standings.entries
        if not (entry.unfinished or entry.score.wins_outright or open_range(entry))
    ]
    headline = reason_text(standings) if len(standings.entries) > 1 else None
    texts = []
    for one, other in pairwise(finished):
        text = _parting(one, other)
        said = one is finished[0] and text == headline
        if one.score.total == other.score.total and not said:
            texts.append(
                _("%(names)s: %(reason)s", names=listed([one.name, other.name]), reason=text)
            )
    return texts


def _parting(leader: RankedPlayer, follower: RankedPlayer) -> str:
    pair = rank_scores([leader.score, follower.score])
    best, next_best = pair.margin or (0, 0)
    values = {"name": leader.name, "total": leader.score.total, "best": best, "next": next_best}
    match pair.decided_by:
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
    if leader.result.is_bare_total or follower.result.is_bare_total:
        return _("Tied on %(total)d.", **values)
    if "crowns" not in leader.score.tiebreaks:
        return _("Tied on %(total)d and on the largest territory.", **values)
    return _("Tied on %(total)d, on the largest territory and on crowns.", **values)


def game_warnings(standings: TableStandings) -> list[str]:
    # Twins get a question of their own, and it is they who overdraw the box.
    covered: set[str] = {
        ProblemCode.SAME_KINGDOM,
        *([ProblemCode.TWO_BOXES] if standings.twins else []),
    }
    if any(entry.has_questions for entry in standings.entries):
        covered.add(NO_QUEEN)
    # Players are asked for their towers only where a building counts them.
    if not any(
        one.code == QUEEN_LACKS_TOWERS and one.needs_review for one in standings.result.problems
    ):
        covered.add(QUEEN_LACKS_TOWERS)
    problems = (one for one in standings.result.problems if one.code not in covered)
    return [translated(problem.summary) for problem in problems]

"""Verdicts, bonuses and broken rules as sentences, in the reader's language."""

from collections.abc import Sequence
from itertools import combinations

from babel.lists import format_list
from flask_babel import get_locale
from flask_babel import gettext as _

from scorer.rules.bonuses import Quest
from scorer.rules.notation import parse_square
from scorer.rules.problems import Problem, ProblemCode
from webapp.kingdomino.seating import look_alike
from webapp.kingdomino.standings import Standings
from webapp.words import square_name, terrain_name


def listed(names: Sequence[str]) -> str:
    return format_list(names, locale=get_locale())


def winners_text(names: Sequence[str], *, provisional: bool) -> str:
    if len(names) > 1:
        if provisional:
            return _("%(names)s are level so far", names=listed(names))
        return _("%(names)s share the win", names=listed(names))
    if provisional:
        return _("%(name)s leads so far", name=names[0])
    return _("%(name)s wins", name=names[0])


def reason_text(standings: Standings) -> str:
    """What parts the first two."""
    leader, (best, next_best) = standings.entries[0], standings.ranking.margin or (0, 0)
    values = {"name": leader.name, "total": leader.score.total, "best": best, "next": next_best}
    match standings.ranking.decided_by:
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


def bonus_name(key: str) -> str:
    quest = Quest.parse(key)
    name = {
        "middle_kingdom": _("Middle Kingdom"),
        "harmony": _("Harmony"),
        "local_business": _("Local business"),
        "four_corners": _("Four corners"),
        "lost_corner": _("Lost corner"),
        "bleak_king": _("Bleak king"),
        "megalomania": _("Megalomania"),
    }[quest.name]
    return f"{name} · {terrain_name(quest.terrain)}" if quest.terrain else name


def problem_text(problem: Problem) -> str:
    values = dict(problem.details)
    if "square" in values:
        values["square"] = square_name(parse_square(str(values["square"])))
    match problem.code:
        case ProblemCode.NO_CASTLE:
            return _("The kingdom has no castle.")
        case ProblemCode.MANY_CASTLES:
            return _("The kingdom has %(count)d castles instead of one.", **values)
        case ProblemCode.DISCONNECTED:
            return _("The marked squares are not joined to the rest of the kingdom.")
        case ProblemCode.TOO_BIG:
            return _(
                "The kingdom is %(height)d × %(width)d, but must fit in %(size)d × %(size)d.",
                **values,
            )
        case ProblemCode.NO_SUCH_SQUARE:
            return _("No domino has the square “%(square)s”.", **values)
        case ProblemCode.EXPANSION_SQUARE:
            return _("Only Age of Giants has the square “%(square)s”.", **values)
        case ProblemCode.TOO_MANY_SQUARES:
            return _("“%(square)s” appears %(count)d times, but a box has %(limit)d.", **values)
        case ProblemCode.TOO_MANY_DOMINOES:
            return _(
                "The marked squares need one domino %(count)d times, but a box has %(limit)d.",
                **values,
            )
        case ProblemCode.NOT_DOMINOES:
            return _("The squares cannot all be paired into dominoes. Look around the marked ones.")
        case ProblemCode.PLACEMENT:
            return _("The marked dominoes do not lead back to the castle by matching terrain.")
        case ProblemCode.TOO_MANY_GIANTS:
            return _("A square has more giants than crowns.")
        case ProblemCode.TWO_BOXES:
            return _("One box could not build all these kingdoms together.")
        case ProblemCode.TOO_MANY_PLAYERS:
            return _(
                "There are %(count)d kingdoms, but these rules are for %(limit)d players at most.",
                **values,
            )
    return problem.message


def game_warnings(standings: Standings) -> list[str]:
    twins = [
        _("%(names)s seem to have the same kingdom.", names=listed([one.name, other.name]))
        for one, other in combinations(standings.entries, 2)
        if look_alike(one.kingdom, other.kingdom)
    ]
    # A repeat also overdraws the box, which would only distract from it.
    covered = {ProblemCode.SAME_KINGDOM, *([ProblemCode.TWO_BOXES] if twins else [])}
    return twins + [problem_text(p) for p in standings.shared_problems() if p.code not in covered]

"""Broken rules as sentences, in the reader's language."""

from flask_babel import gettext as _

from scorer.rules.notation import parse_square
from scorer.rules.problems import Problem, ProblemCode
from webapp.language.words import square_name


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

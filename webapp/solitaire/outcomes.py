"""Working out each era's table afresh, from all the photos and answers."""

from collections.abc import Sequence

from flask_babel import gettext as _

from scorer.rules.kingdom import Kingdom
from scorer.solitaire.inference.infer import MAX_PLACES, infer_layers
from scorer.solitaire.result import EraTable
from webapp.handling.refusals import Refusal
from webapp.serving.admission import in_turn
from webapp.solitaire import stored
from webapp.solitaire.stored import StoredEra

MAX_SIDE = 50


def update_outcomes(eras: Sequence[StoredEra]) -> None:
    """With photos this takes seconds, so call it before writing to the store."""
    answers = [stored.answers_of(era) for era in eras]
    for era, given in zip(eras, answers, strict=True):
        if era["sighting"] is None:
            squares = {place: square for place, square in given.items() if square}
            rows, cols = zip(*(squares or given), strict=True)
            table = Kingdom.from_squares(squares) if squares else Kingdom(((None,),))
            check_size(table)
            era["outcome"] = stored.outcome_of(EraTable(table), (min(rows), min(cols)))
    if any(era["sighting"] for era in eras):
        views = [stored.view_of(era) for era in eras]
        for era, inferred in zip(eras, in_turn(lambda: infer_layers(views, answers)), strict=True):
            if era["sighting"]:
                check_size(inferred.seen.table)
                outcome = stored.outcome_of(inferred.seen, inferred.origin)
                if _has_new_warning(era["outcome"], outcome):
                    era["checked"] = False
                era["outcome"] = outcome


def _has_new_warning(was: stored.EraOutcome, now: stored.EraOutcome) -> bool:
    contested = set(now.get("contested", ())) - set(was.get("contested", ()))
    return bool(contested) or (was["follows"] and not now["follows"])


def check_size(table: Kingdom) -> None:
    if max(table.height, table.width) > MAX_SIDE or len(list(table.squares())) > MAX_PLACES:
        message = _(
            "This page draws %(squares)d squares and %(side)d rows or columns at most. "
            "The command line scores larger tables.",
            squares=MAX_PLACES,
            side=MAX_SIDE,
        )
        raise Refusal(message, 413)

"""The headline of a game, which the page, the shared picture and the count-up all show."""

from dataclasses import dataclass

from flask_babel import gettext as _
from flask_babel import ngettext

from scorer.table.dynasty import Dynasty
from scorer.table.standings import TableStandings
from webapp.kingdomino.wording import reason_text, rounds_text
from webapp.language.verdicts import listed, winners_text


@dataclass(frozen=True)
class GameVerdict:
    headline: str
    reason: str
    is_final: bool


def verdict_of(standings: TableStandings, dynasty: Dynasty | None) -> GameVerdict | None:
    """There is none for a lone kingdom, unless that wins outright."""
    entries = standings.entries
    is_final = not standings.provisional
    if len(entries) < 2 and not (entries and entries[0].score.wins_outright):
        return None
    if standings.hides_result:
        return GameVerdict(_("Who wears the crown?"), _("Tap a kingdom to count it."), False)
    has_other_reason = standings.awaited or standings.someone_may_be_missing or standings.twins
    if standings.more_may_come and not (is_final or has_other_reason):
        headline = ngettext("%(num)d kingdom is in", "%(num)d kingdoms are in", len(entries))
        return GameVerdict(headline, _("Nobody wins until everyone is in."), is_final)
    leaders = [entry.name for entry in entries if entry.rank == 1]
    headline = winners_text(leaders, provisional=not is_final)
    if dynasty and dynasty.decided:
        return _dynasty_verdict(dynasty, headline)
    is_under_way = standings.still_playing and not has_other_reason
    return GameVerdict(
        headline, (rounds_text if is_under_way else reason_text)(standings), is_final
    )


def _dynasty_verdict(dynasty: Dynasty, last_game: str) -> GameVerdict:
    names, best = dynasty.winners, dynasty.lines[0].total
    if len(names) > 1:
        headline = _("%(names)s share the Dynasty", names=listed(names))
    else:
        headline = _("%(name)s wins the Dynasty", name=names[0])
    points = f"≈ {best}" if dynasty.in_doubt else str(best)
    reason = _(
        "%(points)s points in three games. Last game: %(verdict)s.",
        points=points,
        verdict=last_game,
    )
    return GameVerdict(headline, reason, is_final=True)

"""What the players are called, and why the ranking is as it is, in the reader's language."""

from itertools import pairwise

from flask_babel import gettext as _
from flask_babel import ngettext

from scorer.game.names import told_apart
from scorer.rules.rulesets import EVERY_RULESET
from scorer.table.model import COLOURS, Table
from scorer.table.people import People
from scorer.table.players import RankedPlayer
from scorer.table.record import default_keys
from scorer.table.results import UNREAD
from scorer.table.standings import TableStandings
from webapp.language.messages import translated
from webapp.language.verdicts import listed
from webapp.language.words import colour_name


def default_name(key: str) -> str:
    base, space, number = key.partition(" ")
    return (colour_name(base) if base in COLOURS else _("Player %(n)s", n=base)) + space + number


def names(table: Table, people: People) -> dict[str, str]:
    """By seat. Namesakes are numbered, so that no two players read alike."""
    keys = default_keys(table)
    called = (
        people.shared(s.person).name if s.person else default_name(keys[s.id]) for s in table.seats
    )
    return dict(zip((seat.id for seat in table.seats), told_apart(called, "{} {}"), strict=True))


def variant_title(variant: str) -> str:
    name, _space, size = variant.partition(" ")
    return f"{translated(EVERY_RULESET[name].title)} {size}×{size}"


def reason_text(standings: TableStandings) -> str:
    """What parts the first two, or why that cannot be said yet."""
    if why := standings.entries[0].outright_win:
        return translated(why)
    if standings.awaited:
        return _("Waiting for %(names)s.", names=listed(standings.awaited))
    if standings.someone_may_be_missing:
        return _("A player may be missing.")
    if hidden := [one.name for one in standings.entries if one.is_blinded]:
        return _("Waiting for %(names)s.", names=listed(hidden))
    if not standings.provisional and any(one.open_range for one in standings.entries[:2]):
        return _("On points, whatever the squares in doubt turn out to be.")
    return _parting(standings, *standings.entries[:2])


def rounds_text(standings: TableStandings) -> str:
    rounds = standings.result.rounds_left
    return ngettext(
        "Still playing: %(num)d round left.", "Still playing: %(num)d rounds left.", rounds
    )


def total_text(entry: RankedPlayer, *, short: bool = False) -> str:
    """The total, or the totals that its photo still allows, as in "41 to 43"."""
    if entry.is_blinded:
        return UNREAD
    if span := entry.open_range:
        low, high = (str(one).replace("-", "−") for one in span)
        return f"{low}–{high}" if short else _("%(low)s to %(high)s", low=low, high=high)
    return str(entry.score.total).replace("-", "−")


def crowns_text(entry: RankedPlayer) -> str:
    return translated(entry.result.options.ruleset.words.crowns(entry.score.crowns))


def shown_total(standings: TableStandings, entry: RankedPlayer, *, short: bool = False) -> str:
    return "?" if standings.hides(entry) else total_text(entry, short=short)


def tie_texts(standings: TableStandings) -> list[str]:
    """For each tie on points that `reason_text` leaves unexplained."""
    if standings.hides_result or standings.still_playing:
        return []
    finished = [
        entry
        for entry in standings.entries
        if not (
            entry.unfinished or entry.score.wins_outright or entry.open_range or entry.is_blinded
        )
    ]
    headline = reason_text(standings) if len(standings.entries) > 1 else None
    texts = []
    for one, other in pairwise(finished):
        text = _parting(standings, one, other)
        said = one.rank == finished[0].rank and text == headline
        if one.score.total == other.score.total and not said:
            texts.append(
                _("%(names)s: %(reason)s", names=listed([one.name, other.name]), reason=text)
            )
    return texts


def _parting(standings: TableStandings, leader: RankedPlayer, follower: RankedPlayer) -> str:
    pair = standings.parting(leader, follower)
    best, next_best = pair.margin or (0, 0)
    values = {"name": leader.name, "total": leader.score.total, "best": best, "next": next_best}
    values["crowns"] = translated(standings.options.ruleset.crowns_word)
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
                "%(name)s has the most %(crowns)s, %(best)d to %(next)d.",
                **values,
            )
    if any(one.result.is_bare_total and one.rank == leader.rank for one in standings.entries):
        return _("Tied on %(total)d.", **values)
    if "crowns" not in leader.score.tiebreaks:
        return _("Tied on %(total)d and on the largest territory.", **values)
    return _("Tied on %(total)d, on the largest territory and on %(crowns)s.", **values)

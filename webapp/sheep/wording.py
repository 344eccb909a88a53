"""Cards, enclosures and the winner as sentences, in the reader's language."""

from flask_babel import gettext as _
from flask_babel import ngettext

from scorer.sheep.notation import name_place
from scorer.sheep.result import SheepResult
from scorer.sheep.rules import COLOURS, Card, Enclosure, Region, Shepherd, find_tiebreak
from webapp.language.verdicts import listed, winners_text
from webapp.language.words import colour_name

_MAX_LISTED = 3


def kind_name(kind: str) -> str:
    names = {"black": _("Black"), "forest": _("Forest"), "village": _("Village")}
    return names.get(kind) or colour_name(kind)


def side_name(side: str) -> str:
    return {"N": _("North"), "E": _("East"), "S": _("South"), "W": _("West")}[side]


def figure_name(figure: str | None) -> str:
    return {"wolf": _("Wolf"), "hunter": _("Hunter"), None: _("Nobody")}[figure]


def sheep_text(count: int) -> str:
    return ngettext("%(num)d sheep", "%(num)d sheep", count)


def region_name(region: Region) -> str:
    return f"{kind_name(region.kind)} ({', '.join(map(side_name, region.sides))})"


def card_text(card: Card) -> str:
    def content(region: Region) -> str:
        if region.kind in COLOURS:
            return f", {sheep_text(region.sheep)}"
        return f", {figure_name(region.figure)}" if region.figure else ""

    return "; ".join(region_name(region) + content(region) for region in card)


def outcome_text(enclosure: Enclosure) -> str:
    if enclosure.status == "counted":
        return _("Closed and safe, so it counts.")
    is_open = enclosure.status == "open"
    places = dict.fromkeys(p for p, _side in enclosure.openings) if is_open else enclosure.wolves
    cards = [f"({name_place(place)})" for place in places]
    shown = listed(cards) if len(cards) <= _MAX_LISTED else ", ".join(cards[:_MAX_LISTED]) + "…"
    if is_open:
        return ngettext(
            "Open at card %(cards)s", "Open at cards %(cards)s", len(cards), cards=shown
        )
    return ngettext(
        "Lost to the wolf at %(cards)s", "Lost to the wolves at %(cards)s", len(cards), cards=shown
    )


def verdict_text(result: SheepResult) -> str:
    names = [kind_name(colour) for colour in result.winners]
    return winners_text(names, provisional=result.needs_review)


def scores_text(result: SheepResult) -> str:
    return " · ".join(f"{kind_name(one.colour)} {one.total}" for one in result.ranking)


def reason_text(best: Shepherd, next_best: Shepherd) -> str:
    """What parts two neighbours in the ranking."""
    if best.rank != next_best.rank and (tiebreak := find_tiebreak([best, next_best])):
        return _(
            "Tied on %(total)d; enclosure number %(number)d by size decides, %(best)d to %(next)d.",
            total=best.total,
            number=tiebreak.enclosure,
            best=tiebreak.sheep[0],
            next=tiebreak.sheep[1],
        )
    if best.total == next_best.total:
        return _("Tied on %(total)d, and on every other enclosure.", total=best.total)
    return _("On points, %(best)d to %(next)d.", best=best.total, next=next_best.total)

"""The result of La Guerre des Moutons. Every output is drawn from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorer.common.errors import ScorerError
from scorer.common.showing import Drawable, summary
from scorer.game.results import error_to_dict
from scorer.sheep.notes import Note, check_field
from scorer.sheep.rules import (
    COLOURS,
    Enclosure,
    Field,
    Shepherd,
    find_enclosures,
    rank_shepherds,
)


@dataclass(frozen=True, repr=False)
class SheepResult(Drawable):
    ranking: tuple[Shepherd, ...] = ()
    enclosures: tuple[Enclosure, ...] = ()
    """The enclosures of each shepherd by rank. The counted ones come first, largest first."""
    notes: tuple[Note, ...] = ()
    error: ScorerError | None = None
    field: Field | None = None
    """The laid cards, or `None` for a quick tally."""

    @classmethod
    def of(
        cls, field: Field, players: Sequence[str] | None, bonuses: Mapping[str, int]
    ) -> "SheepResult":
        """Score a field. Without `players`, every colour that appears is ranked."""
        found = find_enclosures(field)
        found.sort(key=lambda enclosure: (enclosure.status != "counted", -enclosure.sheep))
        ranking = rank_shepherds(
            [(one.colour, one.sheep) for one in found if one.status == "counted"],
            players or _appearing([*(one.colour for one in found), *bonuses]),
            bonuses,
        )
        in_play = (one for shepherd in ranking for one in found if one.colour == shepherd.colour)
        notes = tuple(check_field(field)) if field else ()
        return cls(tuple(ranking), tuple(in_play), notes, field=field)

    @classmethod
    def of_tally(
        cls,
        closed: Sequence[tuple[str, int, bool]],
        players: Sequence[str] | None,
        bonuses: Mapping[str, int],
    ) -> "SheepResult":
        """Score a tally. `closed` has each enclosure's colour and sheep, and if a wolf is near."""
        safe = [(colour, sheep) for colour, sheep, threatened in closed if not threatened]
        players = players or _appearing([*(colour for colour, _, _ in closed), *bonuses])
        return cls(tuple(rank_shepherds(safe, players, bonuses)))

    @property
    def winners(self) -> list[str]:
        """The colours in first place. Nobody wins while nothing counts for anybody."""
        if not any(shepherd.enclosures or shepherd.bonus for shepherd in self.ranking):
            return []
        return [shepherd.colour for shepherd in self.ranking if shepherd.rank == 1]

    @property
    def needs_review(self) -> bool:
        return self.error is not None or any(note.is_fault for note in self.notes)

    def __repr__(self) -> str:
        totals = (f"{shepherd.colour} {shepherd.total}" for shepherd in self.ranking)
        return summary(self, *totals, review=self.needs_review)

    def to_dict(self) -> dict[str, Any]:
        return {
            "ranking": [
                {
                    "colour": shepherd.colour,
                    "rank": shepherd.rank,
                    "total": shepherd.total,
                    "enclosures": list(shepherd.enclosures),
                    "bonus": shepherd.bonus,
                }
                for shepherd in self.ranking
            ],
            "error": error_to_dict(self.error),
            "warnings": [note.message for note in self.notes],
            "needs_review": self.needs_review,
            "pastures": [_explained(enclosure) for enclosure in self.enclosures],
            "winners": self.winners,
        }


def _appearing(colours: Iterable[str]) -> list[str]:
    return sorted(set(colours), key=COLOURS.index)


def _explained(enclosure: Enclosure) -> dict[str, Any]:
    places = sorted({patch.place for patch in enclosure.patches})
    return {
        "colour": enclosure.colour,
        "sheep": enclosure.sheep,
        "status": enclosure.status,
        "cards": [{"col": col, "row": row} for row, col in places],
        "open_at": [
            {"col": col, "row": row, "side": side} for (row, col), side in enclosure.openings
        ],
        "wolves": [{"col": col, "row": row} for row, col in enclosure.wolves],
    }

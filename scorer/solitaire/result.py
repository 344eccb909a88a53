"""A solitaire's result, from typed tables or from photos. Every output is drawn from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import TYPE_CHECKING, Any

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.common.showing import Drawable, summary
from scorer.game.results import error_to_dict
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.problems import Problem
from scorer.solitaire.faults import Fault, check_era
from scorer.solitaire.rules import PILE, Era, Verdict, score_era, verdict

if TYPE_CHECKING:  # Typed games are scored without loading NumPy.
    from scorer.vision.review.causes import Cause

_DOES_NOT_FOLLOW = Message(
    "The photo does not clearly show this era's {pile} new dominoes. "
    "Check the order of the photos, and compare the grid with the table.",
    pile=PILE,
)
_CONTESTED = Message(
    "An answer does not fit what the photo clearly shows at the marked squares. "
    "Undo it, or check those squares."
)
_DOUBT = Message("Row {row}, column {column} was taken for {taken}, and may be {others}.")
_AFTER_GAP = Message("The file before this photo could not be read, so an era may be missing.")


@dataclass(frozen=True)
class EraTable:
    """The table at the end of an era. The fields from `questions` on come from a photo."""

    table: Kingdom
    questions: Mapping[Position, tuple[Square | None, ...]] = field(default_factory=dict)
    """The places that may change this era's count, most pressing first. Each lists the squares
    that may be on top there, with their layers, starting with the one that was scored."""
    unsure: tuple[Position, ...] = ()
    """Other squares that are only a best guess."""
    follows: bool = True
    """Whether the photo clearly shows the last era's table plus about 12 new dominoes."""
    causes: "tuple[Cause, ...]" = ()
    contested: tuple[Position, ...] = ()
    """Squares that the photo shows clearly, but that cannot be so if the answers are right."""
    after_gap: bool = False
    """Whether the file before this photo could not be read, so that an era may be missing."""

    @property
    def is_guessed(self) -> bool:
        return bool(self.questions or self.unsure)

    @property
    def warnings(self) -> list[str]:
        """The warnings about the photo. Broken rules are in `EraResult.faults`."""
        messages: list[str] = [cause.message for cause in self.causes]
        messages += [_AFTER_GAP] if self.after_gap else []
        messages += [_CONTESTED] if self.contested else []
        return messages if self.follows else [*messages, _DOES_NOT_FOLLOW]


@dataclass(frozen=True, repr=False)
class EraResult:
    seen: EraTable
    score: Era
    faults: tuple[Fault | Problem, ...]

    def __repr__(self) -> str:
        number, points = self.score.number, self.score.points
        return summary(self, f"era={number}", f"points={points}", review=self.needs_review)

    @property
    def warnings(self) -> list[str]:
        return self.seen.warnings + [fault.message for fault in self.faults]

    @property
    def doubts(self) -> list[str]:
        """The questions as sentences, with rows and columns counted from 1."""
        return [
            _DOUBT.filled(row=row + 1, column=col + 1, **_alternatives(options))
            for (row, col), options in self.seen.questions.items()
        ]

    @property
    def needs_review(self) -> bool:
        return bool(self.seen.questions or self.warnings)

    def to_dict(self) -> dict[str, Any]:
        return {
            "grid": self.seen.table.lines(),
            "territories": [territory.to_dict() for territory in self.score.territories],
            "doubts": [
                {"row": row, "col": col, "alternatives": [str(s or ".") for s in options[1:]]}
                for (row, col), options in self.seen.questions.items()
            ],
        }


@dataclass(frozen=True, repr=False)
class SolitaireResult(Drawable):
    eras: tuple[EraResult, ...] = ()
    error: ScorerError | None = None

    def __repr__(self) -> str:
        figures = f"eras={self.points}", f"total={self.total}"
        return summary(self, *figures, self.verdict, review=self.needs_review)

    @classmethod
    def of(cls, tables: Sequence[EraTable]) -> "SolitaireResult":
        eras = []
        for number, (before, seen) in enumerate(zip([None, *tables], tables, strict=False), 1):
            known = not (seen.is_guessed or (before and before.is_guessed))
            earlier = before.table if before else None
            faults = check_era(seen.table, number, earlier, layers_known=known)
            eras.append(EraResult(seen, score_era(seen.table, number), tuple(faults)))
        return cls(tuple(eras))

    @property
    def points(self) -> list[int]:
        return [era.score.points for era in self.eras]

    @property
    def total(self) -> int:
        return sum(self.points)

    @property
    def verdict(self) -> Verdict | None:
        return verdict(self.points)

    @property
    def needs_review(self) -> bool:
        return self.error is not None or any(era.needs_review for era in self.eras)

    def to_dict(self) -> dict[str, Any]:
        return {
            "eras": self.points,
            "total": self.total,
            "verdict": self.verdict,
            "error": error_to_dict(self.error),
            "warnings": [
                Message("Era {era}: {warning}", era=era.score.number, warning=warning)
                for era in self.eras
                for warning in era.warnings
            ],
            "needs_review": self.needs_review,
            "tables": [era.to_dict() for era in self.eras],
        }


def _alternatives(options: Sequence[Square | None]) -> dict[str, str]:
    taken, *others = map(_named, options)
    either = Message("{one} or {other}")
    listed = reduce(lambda one, other: either.filled(one=one, other=other), others or [""])
    return {"taken": taken, "others": listed}


def _named(square: Square | None) -> str:
    """A square's notation, with its layer even when that is 1, since that is often the question."""
    if square is None:
        return Message("empty")
    return str(square) if square.is_castle else f"{square.face}@{square.layer}"

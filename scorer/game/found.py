"""What one photo or typed file holds, before it is compared with the rest of its game."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorer.common.errors import ScorerError
from scorer.game.results import Notice
from scorer.notation.grids import NoSquares
from scorer.rules.dominoes import Domino
from scorer.rules.kingdom import Kingdom

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.vision.reading import LeftOut, Reading


@dataclass(frozen=True)
class Correction:
    """A typed kingdom that is scored in place of one in a photo."""

    source: str
    kingdom: Kingdom
    number: int | None = None
    """Which of the photo's kingdoms it corrects, from 1, where its file's name says."""
    castle_colour: str | None = None


@dataclass(frozen=True)
class Found:
    """One input: a typed kingdom, the readings of a photo, or the error that it gave."""

    source: str
    typed: Kingdom | None = None
    readings: "tuple[Reading, ...]" = ()
    error: ScorerError | None = None
    left_out: "tuple[LeftOut, ...]" = ()
    spares: tuple[Domino, ...] = ()
    """The dominoes that lie face up in the photo, outside any kingdom."""
    player: str | None = None
    """Whose it is, where that is known. A named player has one kingdom, and nobody else's."""
    castle_colour: str | None = None
    """Of a typed kingdom that names it."""
    photo: str | bytes | None = None
    """A path or a picture file's bytes, to draw the result on."""
    corrections: tuple[Correction, ...] = ()
    notices: tuple[Notice, ...] = ()
    bare_total: int | None = None
    """The number in a file that holds only a total. `typed` is then a kingdom with no squares."""

    @property
    def has_no_squares(self) -> bool:
        """Whether it is text of another kind, such as notes."""
        return isinstance(self.error, NoSquares)

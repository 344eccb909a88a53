"""What happened in each round, as far as the standings and the draw need to know."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class SeatResult:
    """One player at one table."""

    player: str
    total: int | None = None
    """`None` until the player has a score."""
    rank: int | None = None
    """The player's place at the table. Players who share a place have the same rank."""
    needs_review: bool = False


@dataclass(frozen=True)
class Round:
    name: str
    tables: tuple[tuple[SeatResult, ...], ...] = ()
    byes: tuple[str, ...] = ()
    is_final: bool = False
    """Whether its table fixes the top places. Its points then stay out of the sums."""

    @property
    def seats(self) -> Iterator[SeatResult]:
        return (seat for table in self.tables for seat in table)

    @property
    def players(self) -> list[str]:
        """Everyone who had a seat or a bye, once each."""
        return list(dict.fromkeys([*(seat.player for seat in self.seats), *self.byes]))

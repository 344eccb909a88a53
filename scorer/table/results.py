"""A player's result in a game of any kind, as records and standings need it."""

from typing import Annotated

from msgspec import Meta, Struct

Points = Annotated[int, Meta(ge=-(10**9), le=10**9)]
"""Far more than any game gives, and few enough for a database to add up."""
UNREAD = "?"
"""Stands for the grid and the total of a kingdom that is lost in glare."""


class PlayerResult(Struct, frozen=True):
    """One player's line in the list of past games, and one row of the CSV."""

    player: str
    """What they are called if they have no name, in no language: a colour or a seat's number."""
    total: Points
    rank: int | None = None
    """`None` when there was nobody to beat."""
    detail: str = ""
    """The grid, the eras or the enclosures, or else `UNREAD`."""
    final: bool = True
    """False while the game has no winner."""
    counts: bool = True
    """Whether it counts for wins, averages and bests once it is final. The sample does not."""
    person: str = ""
    """The id of whoever played, or "" for nobody."""
    player_id: str = ""
    """The id of their seat."""
    colour: str = ""
    variant: str = ""
    """Totals are compared only within one variant of a kind of game."""
    exact: bool = True
    """False while the total is in doubt. It then counts for no average or best."""
    low: int | None = None
    high: int | None = None
    """With `low`, the range of a total that is in doubt, if it has one."""
    terrains: dict[str, int] = {}
    """The points that each terrain scored."""
    extra: Points = 0
    """The points that the players added or took off themselves."""
    owner_in_doubt: bool = False
    head_start: Points = 0
    """The part of the total that counts for the win, and for no average or best."""
    still_playing: bool = False
    """Whether the total is from the middle of the game."""

    @property
    def won(self) -> bool:
        return self.final and self.rank == 1

    @property
    def is_unread(self) -> bool:
        """Whether its total means nothing."""
        return self.detail == UNREAD

    @property
    def total_text(self) -> str:
        """The total as a list of games shows it. Only an exact one is a plain number."""
        if self.is_unread:
            return UNREAD
        if self.low is not None:
            return f"{self.low}–{self.high}"
        return str(self.total) if self.exact else f"≈{self.total}"

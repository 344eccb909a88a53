"""Who plays La Guerre des Moutons, and their bonuses. Each check raises `ValueError`."""

from collections.abc import Iterable, Sequence

from scorer.sheep.notation import parse_colour
from scorer.sheep.rules import COLOURS

_MOST_BONUS = 999


def check_players(words: Iterable[str]) -> list[str]:
    """From colours, or one string of them with commas between."""
    players = [_colour(word) for word in (words.split(",") if isinstance(words, str) else words)]
    if len(set(players)) < len(players):
        raise ValueError("Name each colour once.")
    return players


def check_bonuses(
    given: Iterable[tuple[str, int]], players: Sequence[str] | None
) -> dict[str, int]:
    bonuses: dict[str, int] = {}
    for word, points in given:
        colour = _colour(word)
        if points not in range(_MOST_BONUS + 1):
            raise ValueError(f"A bonus is 0 to {_MOST_BONUS} points; got {points!r}.")
        if colour in bonuses:
            raise ValueError(f"{colour} has two bonuses.")
        if players and colour not in players:
            raise ValueError(f"{colour} is not among the players.")
        bonuses[colour] = int(points)
    return bonuses


def _colour(word: str) -> str:
    if colour := parse_colour(str(word)):
        return colour
    raise ValueError(f"A shepherd is one of {', '.join(COLOURS)} (red means pink); got {word!r}.")

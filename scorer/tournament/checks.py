"""What an organiser should check in a tournament whose names and rounds come from files."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from scorer.common.messages import Message
from scorer.game.names import name_key, nearly_same_name
from scorer.game.results import Notice
from scorer.rules.legality import same_kingdom
from scorer.tournament.entrants import words_of
from scorer.tournament.results import TableGame
from scorer.tournament.rounds import Round

_SHORT_NAMES = 6
"""Two names with fewer letters between them, such as Bo and Jo, are often a letter apart."""


def check_rounds(rounds: Sequence[Round], games: Sequence[TableGame]) -> list[Notice]:
    played: dict[str, set[str]] = defaultdict(set)
    for one in rounds:
        for player in one.players:
            played[player].add(one.name)
    return [
        *_check_attendance(rounds, played),
        *_check_names(played, len(rounds)),
        *_check_copies(rounds),
        *_check_photos(games),
    ]


def _check_attendance(rounds: Sequence[Round], played: dict[str, set[str]]) -> Iterator[Notice]:
    twice = Message("{player} has more than one result in {round}. Only the first score counts.")
    for one in rounds:
        for player, count in Counter([*(seat.player for seat in one.seats), *one.byes]).items():
            if count > 1:
                yield Notice(twice.filled(player=player, round=one.name), needs_review=True)
    for player, own in played.items():
        if missed := [one.name for one in rounds if one.name not in own and not one.is_final]:
            template = Message("{player} missed {rounds}.")
            yield Notice(template.filled(player=player, rounds=", ".join(missed)))


def _check_names(played: dict[str, set[str]], rounds: int) -> Iterator[Notice]:
    """Two who shared several rounds are two people, however alike their names are."""
    words = {player: words_of(player) for player in played}
    letters = {player: len(name_key(player)) for player in played}
    for one, other in combinations(played, 2):
        shared = len(played[one] & played[other])
        if words[one] == words[other] and shared < 2:
            template = Message(
                "{one} and {other} may be one player. Give their files the same name if so, "
                "and clearly different names if not."
            )
            yield Notice(template.filled(one=one, other=other), needs_review=True)
        elif shared == rounds > 1 or (shared and letters[one] + letters[other] < _SHORT_NAMES):
            continue
        elif abs(letters[one] - letters[other]) < 2 and nearly_same_name(one, other):
            template = Message(
                "{one} and {other} differ by a letter. If they are one player, rename the files."
            )
            yield Notice(template.filled(one=one, other=other))


def _check_copies(rounds: Sequence[Round]) -> Iterator[Notice]:
    """A round that only repeats tables of an earlier one. Two players may do that by chance."""
    template = Message("{later} has the same tables and scores as {earlier}. Is it a copy?")
    for index, later in enumerate(rounds):
        originals = [one for one in rounds[:index] if set(later.tables) <= set(one.tables)]
        if later.tables and originals:
            message = template.filled(later=later.name, earlier=originals[0].name)
            yield Notice(message, needs_review=len(later.players) > 2)


def _check_photos(games: Sequence[TableGame]) -> Iterator[Notice]:
    """One kingdom photographed at two tables. Each game checks its own players."""
    by_squares = defaultdict(list)
    for one in games:
        for standing in one.game.ranking:
            if standing.result.photo and not standing.mended:
                squares = sorted(str(square) for _, square in standing.result.kingdom.squares())
                by_squares[tuple(squares)].append((one, standing))
    for (first_game, first), *later in by_squares.values():
        same = [
            both for both in later if same_kingdom(first.result.kingdom, both[1].result.kingdom)
        ]
        tables = {one.title: one.round for one, _ in [(first_game, first), *same]}
        if len(tables) > 1:
            named = ", ".join([first.source, *(standing.source for _, standing in same)])
            message = Message("These photos show the same kingdom: {paths}.", paths=named)
            yield Notice(message, needs_review=len(set(tables.values())) < len(tables))

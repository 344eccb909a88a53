"""What a game's page shows from this browser's records: whom to offer, and whose best it is."""

from functools import cached_property

from scorer.game.names import name_key
from scorer.table.regulars import Regular, as_last_time, usual_people, without_a_seat
from webapp.handling.context import browser_id, store
from webapp.kingdomino.sitting import Sitting

_LATEST_GAMES = 100


class Regulars:
    def __init__(self, play: Sitting) -> None:
        self._game, self._company = play.game, play.company
        self._records = store().records(browser_id(), play.company.people)

    @cached_property
    def _usual(self) -> list[Regular]:
        return usual_people(self._company, self._records.regulars(_LATEST_GAMES))

    @property
    def by_name(self) -> list[Regular]:
        """In an order that seating them does not change, so that no chip moves under a finger."""
        return sorted(self._usual, key=lambda one: name_key(one.name))

    @cached_property
    def offered(self) -> list[Regular]:
        return without_a_seat(self._company, self._usual)

    def as_last_time(self) -> dict[str, Regular]:
        return as_last_time(self._company, self._usual)

    def personal_bests(self) -> dict[str, int]:
        """For each player who beat their best in this game, by seat: the total that they beat."""
        bests = {}
        for one in store().summaries.results(self._game.id):
            if one.person and one.final and one.counts and one.exact:
                earlier = self._records.earlier_best(one.person, one.variant, self._game.played)
                if earlier is not None and one.total - one.head_start > earlier:
                    bests[one.player_id] = earlier
        return bests

"""What a game's page shows from this browser's records: whom to offer, and whose best it is."""

from functools import cached_property

from webapp.handling.context import browser_id, store
from webapp.kingdomino.sitting import Sitting
from webapp.storage.records import Regular

_LATEST_GAMES = 100
_OFFERED = 10


class Regulars:
    def __init__(self, play: Sitting) -> None:
        self._game, self._company = play.game, play.company
        self._records = store().records(browser_id(), play.company.people)

    @cached_property
    def offered(self) -> list[Regular]:
        """Those who have left this game or Dynasty, then the latest to have played."""
        company = self._company
        near = [(company.people[s.person], s.colour or "") for s in company.seats if s.person]
        known: dict[str, Regular] = {}
        for one in [Regular(p.id, p.name, c) for p, c in near] + self._records.regulars(
            _LATEST_GAMES
        ):
            known.setdefault(one.id, one)
        free = (one for one in known.values() if not company.seat_of(company.people[one.id]))
        return [] if company.table.is_official else list(free)[:_OFFERED]

    def by_last_castle(self) -> dict[str, Regular]:
        """For each seat without a name, by its id: the regular who last played with its castle."""
        by_colour = {person.colour: person for person in reversed(self.offered)}
        nameless = ((one.id, one.colour) for one in self._company.table.seats if not one.person)
        return {id_: by_colour.pop(own) for id_, own in nameless if own and own in by_colour}

    def personal_bests(self) -> dict[str, int]:
        """For each player who beat their best in this game, by seat: the total that they beat."""
        bests = {}
        for one in store().summaries.results(self._game.id):
            if one.person and one.final and one.counts and one.exact:
                earlier = self._records.earlier_best(one.person, one.variant, self._game.played)
                if earlier is not None and one.total > earlier:
                    bests[one.player_id] = earlier
        return bests

"""The sheet of facts about a game that goes on. Its address names a player and a domino."""

from collections import Counter
from collections.abc import Iterable

from flask import request

from scorer.advice.answer import Advice
from scorer.rules.dominoes import Domino, designs_of, domino_text
from scorer.rules.kingdom import Position
from scorer.table.advising import advice_for
from scorer.table.boards import EditorFrame
from scorer.table.standings import TableStandings


class AdviceSheet:
    def __init__(self, standings: TableStandings) -> None:
        box = {domino_text(one): one for one in designs_of(standings.options.box).values()}
        offered = box.get(request.args.get("domino", ""))
        known = advice_for(standings, offered)
        self.entry = standings.entry_of(request.args.get("whose", "")) or standings.shown_order[0]
        self.face_up, self.unseen = known.face_up, known.unseen
        self.chosen = offered or next(iter(known.face_up), None)
        self.advice = known.by_seat[self.entry.seat.id]
        fits = self.advice.fits if isinstance(self.advice, Advice) else ()
        self.fits = {one.domino: one for one in fits}

    @property
    def frame(self) -> EditorFrame:
        """The kingdom's grid, with room for every domino that fits beside it."""
        places = [place for one in self.fits.values() for place in one.places or ()]
        return self._grid.including(places)

    @property
    def beside(self) -> list[Position]:
        return [place for place in self.frame.places if place not in self._grid.places]

    @property
    def _grid(self) -> EditorFrame:
        return EditorFrame(0, 0, self.entry.kingdom.height, self.entry.kingdom.width)

    @staticmethod
    def counted(dominoes: Iterable[Domino]) -> list[tuple[Domino, str, int]]:
        return [(one, domino_text(one), count) for one, count in Counter(dominoes).items()]

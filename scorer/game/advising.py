"""Adds what the players may know to a game that is still being played, for those who ask."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorer.advice.answer import KINGDOM_IN_DOUBT, Advice, advise
from scorer.advice.unseen import Unseen, cuts_of, find_unseen
from scorer.common.messages import Message
from scorer.game.progress import dominoes_a_round, dominoes_in
from scorer.game.reach import with_faces
from scorer.game.results import GameResult, KingdomResult
from scorer.rules.dominoes import Domino, designs_of
from scorer.rules.kingdom import Kingdom
from scorer.rules.room import Stock, stock_of

_UNSEEN_IN_DOUBT = Message("Which dominoes are left is unknown until every kingdom is certain.")
_NOT_ONE_BOX = Message("Which dominoes are left is unknown, since one box does not hold all these.")


def with_advice(
    game: GameResult, offered: Iterable[Domino] = (), spares: Iterable[Domino] | None = None
) -> GameResult:
    """The game with `unseen` filled in, and with `advice` for every kingdom.

    `spares` lie face up on the table, and by default are those in the game's photos. Each of them
    gets a fit, and so does each domino that is `offered`. Those still count as unseen.
    """
    designs = designs_of(game.options.box)
    face_up = [
        designs[one] for one in (game.spares if spares is None else spares) if one in designs
    ]
    on_offer = [*face_up, *(designs.get(one, one) for one in offered)]
    unseen = _unseen(game, face_up)
    stock = stock_of(game.options.box)
    if isinstance(unseen, Unseen):
        stock = stock_of([*unseen.dominoes, *unseen.instead, *face_up]) | stock_of(on_offer)
    most_laid = max((dominoes_in(one.result.kingdom) for one in game.ranking), default=0)
    at_once = dominoes_a_round(len(game.ranking), game.options.size or 0)

    def advised(result: KingdomResult) -> KingdomResult:
        has_discarded = dominoes_in(result.kingdom) < most_laid - at_once
        return replace(result, advice=_advice(result, on_offer, stock, has_discarded))

    ranking = tuple(replace(one, result=advised(one.result)) for one in game.ranking)
    return replace(game, ranking=ranking, unseen=unseen)


def _unseen(game: GameResult, spares: Sequence[Domino]) -> Unseen | Message:
    results, box = [one.result for one in game.in_order], game.options.box
    if game.failures or game.twins or any(r.needs_review or r.is_bare_total for r in results):
        return _UNSEEN_IN_DOUBT
    cuts = [
        [cut for kingdom in (one.kingdom, *_other_readings(one)) for cut in cuts_of(kingdom, box)]
        for one in results
    ]
    return find_unseen(cuts, Counter(spares), box) or _NOT_ONE_BOX


def _advice(
    result: KingdomResult, on_offer: Sequence[Domino], stock: Stock, has_discarded: bool
) -> Advice | Message:
    if result.needs_review:
        return KINGDOM_IN_DOUBT
    advice, *others = (
        advise(kingdom, on_offer, stock, result.options, has_discarded=has_discarded)
        for kingdom in (result.kingdom, *_other_readings(result))
    )
    # A doubt that cannot change the total may still change where a domino fits.
    return advice if all(_gist(one) == _gist(advice) for one in others) else KINGDOM_IN_DOUBT


def _other_readings(result: KingdomResult) -> list[Kingdom]:
    """The kingdom with each other face that a doubtful square may show."""
    return [
        with_faces(result.kingdom, {place: face})
        for place, faces in result.doubts.items()
        for face in faces
        if face and not face.is_castle and result.kingdom.at(place)
    ]


def _gist(advice: Advice | Message) -> object:
    if isinstance(advice, Message):
        return advice
    return replace(advice, fits=()), [fit.gain for fit in advice.fits]

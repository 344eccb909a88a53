"""The suites of copies that `evaluate` offers, and how many of each kind every photo gets."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from scorer.measure.copies import covers, edges, gaps, light, stress, symbols, tables, things
from scorer.measure.copies.cutouts import squares_of
from scorer.measure.copies.plan import CopyPlan, PhotoCopy
from scorer.measure.truth import Truth

_COPIES_OF_EACH_KIND = 2


def _is_well_under_way(truth: Truth) -> bool:
    return len(squares_of(truth)) >= tables.FEWEST_SQUARES


@dataclass(frozen=True)
class DrawnKind:
    draw: Callable[[Truth, Generator], tables.Drawn]
    suits: Callable[[Truth], bool] = _is_well_under_way
    may_turn: bool = True
    """Whether the picture gets a random number of quarter turns."""


@dataclass(frozen=True)
class Suite:
    kinds: Mapping[str, Callable[[Truth], bool]]
    """Each kind, with the photos that suit it."""
    make: Callable[[Truth, CopyPlan], Iterator[PhotoCopy]]

    @classmethod
    def of(cls, kinds: Mapping[str, DrawnKind]) -> "Suite":
        return cls({name: kind.suits for name, kind in kinds.items()}, partial(_draw, kinds))

    def plans(
        self, truths: Sequence[Truth], kinds: Sequence[str], copies: int | None, seed: int
    ) -> list[tuple[Truth, CopyPlan]]:
        """Plan that many copies of each photo, or else two of each kind that it suits."""
        suited = ((one, tuple(k for k in kinds if self.kinds[k](one))) for one in truths)
        return [
            (truth, CopyPlan(own, copies or _COPIES_OF_EACH_KIND * len(own), seed))
            for truth, own in suited
            if own
        ]

    def plans_in_all(
        self, truths: Sequence[Truth], kinds: Sequence[str], total: int, seed: int
    ) -> list[tuple[Truth, CopyPlan]]:
        """Plan `total` copies. The kinds take turns, and so do the photos that suit each."""
        rng, turns = np.random.default_rng(seed), []
        for kind in kinds:
            suited = [index for index, truth in enumerate(truths) if self.kinds[kind](truth)]
            turns += [(kind, cycle(rng.permutation(suited).tolist()))] if suited else []
        shares = defaultdict(list)
        for kind, photos in islice(cycle(turns), total):
            shares[next(photos)].append(kind)
        return [
            (truths[i], CopyPlan(tuple(own), len(own), seed)) for i, own in sorted(shares.items())
        ]


def named_suite(name: str, among: Sequence[Truth]) -> Suite:
    """The suite of one of `evaluate`'s flags. Some kinds borrow from the other photos."""
    return {
        "stress": Suite(dict.fromkeys(stress.STRESS, _any_photo), stress.disturbed_copies),
        "limits": Suite(dict.fromkeys(stress.LIMITS, _any_photo), stress.disturbed_copies),
        "joined": Suite(
            dict.fromkeys(stress.JOINED, _has_kingdoms), partial(stress.joined_copies, among=among)
        ),
        "cut-off": Suite(dict.fromkeys(stress.CUT_OFF, stress.can_be_cut), stress.cut_off_copies),
        "seated": _seated(among),
        "covered": _covered(among),
        "edges": _edges(among),
        "hidden": _hidden(),
        "gaps": _gaps(),
    }[name]


def symbols_suite(folder: Path) -> Suite:
    """The expansions' pieces, as the SVG files under this folder draw them."""
    drawn = symbols.load_symbols(folder)
    return Suite.of(
        {
            "court-tiles": DrawnKind(partial(symbols.with_court, symbols=drawn, tokens=False)),
            "court-tokens": DrawnKind(partial(symbols.with_court, symbols=drawn, tokens=True)),
            "gems": DrawnKind(partial(symbols.with_gems, symbols=drawn), _has_room_for_a_gem),
        }
    )


def _seated(among: Sequence[Truth]) -> Suite:
    return Suite.of(
        {
            f"seated-{players}": DrawnKind(
                partial(tables.seated, among=among, players=players),
                partial(tables.can_sit_with, players=players),
                may_turn=False,
            )
            for players in (2, 3, 4)
        }
    )


def _covered(among: Sequence[Truth]) -> Suite:
    return Suite.of(
        {
            "coin": DrawnKind(partial(covers.under, thing=things.coin, stray=0.18)),
            "king": DrawnKind(partial(covers.under, thing=things.king, stray=0.18)),
            "giant": DrawnKind(partial(covers.under, thing=things.giant, stray=0.15)),
            "token": DrawnKind(partial(covers.under, thing=things.token, stray=0.28)),
            "tile": DrawnKind(partial(covers.under, thing=things.tile, stray=0.1)),
            "finger": DrawnKind(covers.under_a_finger),
            "paper": DrawnKind(partial(covers.under, thing=things.paper, stray=0.08)),
            "glare-spot": DrawnKind(partial(covers.under, thing=things.glare_spot, stray=0.15)),
            "clipped": DrawnKind(partial(tables.with_neighbour, among=among, part="nearly-all")),
            "half-out": DrawnKind(partial(tables.with_neighbour, among=among, part="most")),
        }
    )


def _edges(among: Sequence[Truth]) -> Suite:
    return Suite.of(
        {
            "discard": DrawnKind(
                partial(edges.with_discard, among=among), edges.is_late_five_by_five
            ),
            "cut-duel": DrawnKind(edges.duel_cut_to_five, edges.is_nearly_full_duel),
            "print": DrawnKind(edges.on_printed_paper),
            "blue-cloth": DrawnKind(edges.on_blue_cloth),
            "draft-row": DrawnKind(partial(edges.with_draft_row, among=among)),
            "strip": DrawnKind(partial(tables.with_neighbour, among=among, part="strip")),
            "patterned-cloth": DrawnKind(edges.on_patterned_blue_cloth),
            "close-draft-row": DrawnKind(
                partial(edges.with_draft_row, among=among, gap=(0.12, 0.3))
            ),
            "tight-crop": DrawnKind(edges.tightly_cropped),
        }
    )


def _hidden() -> Suite:
    drawn = {"hand": things.hand, "phone": things.phone, "paper": things.score_sheet}
    return Suite.of(
        {
            name: DrawnKind(partial(gaps.with_hidden_domino, cover=cover), _has_an_edge_domino)
            for name, cover in drawn.items()
        }
    )


def _gaps() -> Suite:
    drawn = {"own-table": gaps.own_table, "plain": gaps.drawn_table, "pattern": gaps.drawn_cloth}
    return Suite.of(
        {
            name: DrawnKind(partial(gaps.with_real_gap, table=table), _has_an_edge_domino)
            for name, table in drawn.items()
        }
    )


def _draw(kinds: Mapping[str, DrawnKind], truth: Truth, plan: CopyPlan) -> Iterator[PhotoCopy]:
    for name, kind, rng in plan.draws(truth):
        pixels, kingdoms = kinds[kind].draw(truth, rng)
        turns = int(rng.integers(4)) * kinds[kind].may_turn
        yield PhotoCopy(name, kind, light.to_jpeg(stress.quarter_turned(pixels, turns)), kingdoms)


def _has_room_for_a_gem(truth: Truth) -> bool:
    return bool(symbols.inner_corners(truth))


def _has_an_edge_domino(truth: Truth) -> bool:
    return bool(gaps.edge_dominoes(truth))


def _any_photo(_: Truth) -> bool:
    return True


def _has_kingdoms(truth: Truth) -> bool:
    return bool(truth.kingdoms)

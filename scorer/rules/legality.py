"""Whether one box could build a kingdom or a whole game, and if not, why."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from scorer.rules.dominoes import Domino, box
from scorer.rules.kingdom import Kingdom, Position, Square, sides
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.regions import connected_regions
from scorer.rules.scoring import DUEL_SIZE, STANDARD_SIZE, Options
from scorer.rules.tiling import Pair, find_tiling, tilings

Squares = Mapping[Position, Square]

# With this many ways to cut a kingdom into dominoes, it gets the benefit of the doubt.
_MAX_TILINGS = 300


def check_kingdom(kingdom: Kingdom, options: Options | None = None) -> list[Problem]:
    """Every rule that this kingdom breaks. A search that reaches its bound reports nothing."""
    options = (options or Options()).for_game([kingdom])
    squares = dict(kingdom.squares())
    dominoes = box(giants=options.giants)
    layout = [*_check_castle(squares), *_check_joined(squares)]
    pieces = list(_check_supply(squares, dominoes)) or list(_check_tiling(squares, dominoes))
    return [
        *layout,
        *_check_size(kingdom.trimmed(), options.size or STANDARD_SIZE),
        *pieces,
        *(() if layout or pieces else _check_placement(squares, dominoes)),
        *_check_marks(squares),
    ]


def check_game(kingdoms: Sequence[Kingdom], options: Options | None = None) -> list[Problem]:
    """The rules that these kingdoms break together, beyond what each breaks alone."""
    options = (options or Options()).for_game(kingdoms)
    problems = []
    copies = defaultdict(list)
    for index, kingdom in enumerate(kingdoms):
        copies[_fingerprint(kingdom)].append(index)
    for indexes in copies.values():
        # Two castles that are still alone look the same, and are not a repeat.
        if len(indexes) > 1 and len(list(kingdoms[indexes[0]].squares())) > 1:
            problems.append(Problem(ProblemCode.SAME_KINGDOM, kingdoms=tuple(indexes)))

    limit = 2 if options.size == DUEL_SIZE else 5 if options.giants else 4
    if len(kingdoms) > limit:
        details: dict[str, int | str] = {"count": len(kingdoms), "limit": limit}
        problems.append(Problem(ProblemCode.TOO_MANY_PLAYERS, details=details))

    if len(kingdoms) > 1:
        dominoes = box(giants=options.giants)
        layouts = {index: dict(kingdom.squares()) for index, kingdom in enumerate(kingdoms)}
        sound = {i: layout for i, layout in layouts.items() if _may_tile([layout], dominoes)}
        if len(sound) > 1 and not _may_tile(list(sound.values()), dominoes):
            problems.append(Problem(ProblemCode.TWO_BOXES, kingdoms=tuple(sound)))
    return problems


def same_kingdom(one: Kingdom, other: Kingdom) -> bool:
    """Whether the two match in one of the four turns."""
    return _fingerprint(one) == _fingerprint(other)


def _fingerprint(kingdom: Kingdom) -> tuple[str, ...]:
    turns = [kingdom.trimmed()]
    for _ in range(3):
        turns.append(turns[-1].turned())
    return min(tuple(turn.lines()) for turn in turns)


def _may_tile(layouts: Sequence[Squares], dominoes: Sequence[Domino]) -> bool:
    tiling = find_tiling(layouts, dominoes)
    return tiling.pairs is not None or tiling.gave_up


def _check_castle(squares: Squares) -> Iterator[Problem]:
    castles = tuple(place for place, square in squares.items() if square.is_castle)
    if not castles:
        yield Problem(ProblemCode.NO_CASTLE)
    elif len(castles) > 1:
        yield Problem(ProblemCode.MANY_CASTLES, castles, {"count": len(castles)})


def _check_joined(squares: Squares) -> Iterator[Problem]:
    parts = connected_regions(squares, sides)
    if len(parts) > 1:
        main = max(parts, key=lambda part: (any(squares[p].is_castle for p in part), len(part)))
        yield Problem(ProblemCode.DISCONNECTED, tuple(sorted(squares.keys() - set(main))))


def _check_size(kingdom: Kingdom, size: int) -> Iterator[Problem]:
    if max(kingdom.height, kingdom.width) > size:
        yield Problem(
            ProblemCode.TOO_BIG,
            details={"height": kingdom.height, "width": kingdom.width, "size": size},
        )


def _check_marks(squares: Squares) -> Iterator[Problem]:
    if crowded := tuple(place for place, s in squares.items() if s.giants > s.crowns):
        yield Problem(ProblemCode.TOO_MANY_GIANTS, crowded)
    if stacked := tuple(place for place, square in squares.items() if square.layer != 1):
        yield Problem(ProblemCode.STACKED, stacked)


def _check_supply(squares: Squares, dominoes: Sequence[Domino]) -> Iterator[Problem]:
    supply = Counter(half for domino in dominoes for half in domino)
    places = defaultdict(list)
    for place, square in squares.items():
        if not square.is_castle:
            places[square.face].append(place)
    for face, used in places.items():
        if len(used) <= supply[face]:
            continue
        if supply[face]:
            code = ProblemCode.TOO_MANY_SQUARES
        elif any(face in domino for domino in box(giants=True)):
            code = ProblemCode.EXPANSION_SQUARE
        else:
            code = ProblemCode.NO_SUCH_SQUARE
        yield Problem(
            code, tuple(used), {"square": str(face), "count": len(used), "limit": supply[face]}
        )


def _design(halves: Iterable[Square]) -> str:
    return "-".join(sorted(str(half.face) for half in halves))


def _check_tiling(squares: Squares, dominoes: Sequence[Domino]) -> Iterator[Problem]:
    if _may_tile([squares], dominoes):
        return
    stock = Counter(_design(domino) for domino in dominoes)
    partner = _pair_up(squares, set(stock))
    if lonely := [p for p, square in squares.items() if not square.is_castle and p not in partner]:
        yield Problem(ProblemCode.NOT_DOMINOES, tuple(lonely))
        return
    # Every square has a partner, so the box runs out of some design.
    places = defaultdict(list)
    for place, other in sorted(partner.items()):
        places[_design((squares[place], squares[other]))].append(place)
    for design, used in places.items():
        if len(used) // 2 > stock[design]:
            yield Problem(
                ProblemCode.TOO_MANY_DOMINOES,
                tuple(used),
                {"domino": design, "count": len(used) // 2, "limit": stock[design]},
            )


def _pair_up(squares: Squares, designs: set[str]) -> dict[Position, Position]:
    """Pair as many squares as possible, were there no limit on each design of domino."""
    partner: dict[Position, Position] = {}

    def find_partner(place: Position, tried: set[Position]) -> bool:
        for side in sides(place):
            if side in tried or side not in squares:
                continue
            if _design((squares[place], squares[side])) in designs:
                tried.add(side)
                if side not in partner or find_partner(partner[side], tried):
                    partner[place], partner[side] = side, place
                    return True
        return False

    for row, col in squares:
        if (row + col) % 2 == 0:
            find_partner((row, col), set())
    return partner


def _check_placement(squares: Squares, dominoes: Sequence[Domino]) -> Iterator[Problem]:
    if misplaced := misplaced_squares(squares, dominoes):
        yield Problem(ProblemCode.PLACEMENT, tuple(sorted(misplaced)))


def misplaced_squares(squares: Squares, dominoes: Sequence[Domino]) -> set[Position]:
    """The fewest squares that the side-to-side rule leaves no way to lay."""
    attempts = []
    for pairs in islice(tilings([squares], dominoes), _MAX_TILINGS):
        attempts.append(unplaceable_squares(squares, pairs))
        if not attempts[-1]:
            break
    return min(attempts, key=len) if 0 < len(attempts) < _MAX_TILINGS else set()


def unplaceable_squares(squares: Squares, pairs: list[Pair]) -> set[Position]:
    """The squares that no order of play can lay, with the kingdom cut into these dominoes."""
    partner = {one: other for _, one, other in pairs} | {other: one for _, one, other in pairs}
    laid = [place for place, square in squares.items() if square.is_castle]
    waiting = set(partner)
    for place in laid:  # The list grows as it is walked.
        square = squares[place]
        for side in sides(place):
            if side in waiting and (square.is_castle or square.terrain == squares[side].terrain):
                waiting -= {side, partner[side]}
                laid += [side, partner[side]]
    return waiting

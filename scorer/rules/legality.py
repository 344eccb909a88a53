"""Whether one box could build a kingdom or a whole game, and if not, why."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from scorer.common.messages import joined
from scorer.rules.dominoes import Domino
from scorer.rules.kingdom import Kingdom, Position, Square, sides
from scorer.rules.options import Options
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.quests import QUESTS_DRAWN
from scorer.rules.regions import connected_regions
from scorer.rules.rulebook import DUEL_SIZE, STANDARD_SIZE, Squares
from scorer.rules.rulesets import EVERY_RULEBOOK, play_together
from scorer.rules.tiling import Pair, find_tiling, tilings

# After this many ways to cut a kingdom into dominoes, assume that another could be played.
_MAX_TILINGS = 300


def check_kingdom(kingdom: Kingdom, options: Options | None = None) -> list[Problem]:
    """Every rule that this kingdom breaks. A search that reaches its bound reports nothing."""
    options = (options or Options()).for_game([kingdom])
    squares = dict(kingdom.squares())
    dominoes, unnamed = options.box, options.ruleset.check_unnamed
    layout = [*_check_castle(squares), *_check_joined(squares)]
    pieces = list(_check_supply(squares, options)) or list(_check_tiling(squares, dominoes))
    return [
        *layout,
        *_check_size(kingdom.trimmed(), options),
        *pieces,
        *(() if layout or pieces else _check_placement(squares, dominoes)),
        *(problem for book in options.rulebooks for problem in book.check_kingdom(kingdom)),
        *(unnamed(kingdom) if unnamed and options.ruleset_is_inferred else ()),
        *_check_marks(squares, options),
        *_check_layers(squares),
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
            problems.append(Problem.of(ProblemCode.SAME_KINGDOM, kingdoms=tuple(indexes)))

    if len(kingdoms) > (limit := options.most_players):
        problems.append(Problem.of(ProblemCode.TOO_MANY_PLAYERS, count=len(kingdoms), limit=limit))
    if len(options.quests) > QUESTS_DRAWN:
        problems.append(Problem.of(ProblemCode.TOO_MANY_QUESTS, count=len(options.quests)))

    if len(kingdoms) > 1:
        dominoes = options.box
        layouts = {index: dict(kingdom.squares()) for index, kingdom in enumerate(kingdoms)}
        sound = {i: layout for i, layout in layouts.items() if _may_tile([layout], dominoes)}
        if len(sound) > 1 and not _may_tile(list(sound.values()), dominoes):
            problems.append(Problem.of(ProblemCode.TWO_BOXES, kingdoms=tuple(sound)))
    return problems + [one for book in options.rulebooks for one in book.check_game(kingdoms)]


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
        yield Problem.of(ProblemCode.NO_CASTLE)
    elif len(castles) > 1:
        yield Problem.of(ProblemCode.MANY_CASTLES, castles, count=len(castles))


def _check_joined(squares: Squares) -> Iterator[Problem]:
    parts = connected_regions(squares, sides)
    if len(parts) > 1:
        main = max(parts, key=lambda part: (any(squares[p].is_castle for p in part), len(part)))
        yield Problem.of(ProblemCode.DISCONNECTED, tuple(sorted(squares.keys() - set(main))))


def _check_size(kingdom: Kingdom, options: Options) -> Iterator[Problem]:
    size = options.size or STANDARD_SIZE
    if max(kingdom.height, kingdom.width) > size:
        problem = Problem.of(
            ProblemCode.TOO_BIG, height=kingdom.height, width=kingdom.width, size=size
        )
        # Too many play for a duel, so a discarded domino was probably counted.
        yield replace(
            problem, needs_review=options.players > options.ruleset.most_players[DUEL_SIZE]
        )


def _check_marks(squares: Squares, options: Options) -> Iterator[Problem]:
    """Pieces of another game score nothing, which the players can hardly have meant."""
    if foreign := tuple(p for p, one in squares.items() if one.marks and options.shown(one) != one):
        problem = Problem.of(ProblemCode.FOREIGN_PIECE, foreign, game=options.ruleset.title)
        yield replace(problem, needs_review=True)


def _check_layers(squares: Squares) -> Iterator[Problem]:
    if stacked := tuple(place for place, square in squares.items() if square.layer != 1):
        yield Problem.of(ProblemCode.STACKED, stacked)


def _check_supply(squares: Squares, options: Options) -> Iterator[Problem]:
    supply = Counter(half for domino in options.box for half in domino)
    places = defaultdict(list)
    for place, square in squares.items():
        if not square.is_castle:
            places[square.face].append(place)
    for face, used in places.items():
        if len(used) <= supply[face]:
            continue
        owners = [book for book in EVERY_RULEBOOK if any(face in domino for domino in book.box)]
        if limit := supply[face]:
            code = ProblemCode.TOO_MANY_SQUARES
            yield Problem.of(code, tuple(used), square=face, count=len(used), limit=limit)
        elif owners:
            code = ProblemCode.EXPANSION_SQUARE
            problem = Problem.of(code, tuple(used), square=face, expansion=owners[0].title)
            # The squares of an unrelated game score by other rules.
            is_related = play_together(filter(None, [face.terrain, *options.ruleset.terrains]))
            yield replace(problem, needs_review=not is_related)
        else:
            yield Problem.of(ProblemCode.NO_SUCH_SQUARE, tuple(used), square=face)


def _design(halves: Iterable[Square]) -> tuple[Square, ...]:
    return tuple(sorted((half.face for half in halves), key=str))


def _check_tiling(squares: Squares, dominoes: Sequence[Domino]) -> Iterator[Problem]:
    if _may_tile([squares], dominoes):
        return
    stock = Counter(_design(domino) for domino in dominoes)
    partner = _pair_up(squares, set(stock))
    if lonely := [p for p, square in squares.items() if not square.is_castle and p not in partner]:
        yield Problem.of(ProblemCode.NOT_DOMINOES, tuple(lonely))
        return
    # Every square has a partner, so the box runs out of some design.
    places = defaultdict(list)
    for place, other in sorted(partner.items()):
        places[_design((squares[place], squares[other]))].append(place)
    for design, used in places.items():
        if len(used) // 2 > stock[design]:
            yield Problem.of(
                ProblemCode.TOO_MANY_DOMINOES,
                tuple(used),
                domino=joined("-", design),
                count=len(used) // 2,
                limit=stock[design],
            )


def _pair_up(squares: Squares, designs: set[tuple[Square, ...]]) -> dict[Position, Position]:
    """Pair as many squares as possible, as if the box had endless copies of each domino."""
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
        yield Problem.of(ProblemCode.PLACEMENT, tuple(sorted(misplaced)))


def misplaced_squares(squares: Squares, dominoes: Sequence[Domino]) -> set[Position]:
    """The squares that could not have been laid, in the tiling that leaves fewest of them."""
    attempts = _attempts(squares, dominoes)
    is_sure = 0 < len(attempts) < _MAX_TILINGS
    return min((misplaced for misplaced, _ in attempts), key=len) if is_sure else set()


def best_tiling(squares: Squares, dominoes: Sequence[Domino]) -> list[Pair]:
    """The way to cut these squares into dominoes that leaves the fewest misplaced, if any."""
    attempts = _attempts(squares, dominoes)
    return min(attempts, key=lambda attempt: len(attempt[0]))[1] if attempts else []


def _attempts(
    squares: Squares, dominoes: Sequence[Domino]
) -> list[tuple[set[Position], list[Pair]]]:
    """Try tilings until one can be played. Each comes with the squares that it cannot lay."""
    attempts = []
    for pairs in islice(tilings([squares], dominoes), _MAX_TILINGS):
        attempts.append((unplaceable_squares(squares, pairs), pairs))
        if not attempts[-1][0]:
            break
    return attempts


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

"""Results for people: a coloured grid, its territories, and a game's ranking."""

from collections.abc import Callable, Collection
from functools import partial

from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from scorer.cli.messages import printable
from scorer.game.results import GameResult, KingdomResult, ScoreResult, Standing
from scorer.present.advice import advice_texts, unseen_texts
from scorer.present.hindsight import best_text, better_result
from scorer.present.palette import ground_of, ink_on
from scorer.present.wording import (
    correction_texts,
    doubt_texts,
    points_text,
    review_text,
    verdict_text,
)
from scorer.rules.kingdom import Kingdom, Position, Square

# Rich takes about a millisecond to lay out a table's row or a few coloured squares.
_MOST_TERRITORY_ROWS = 100
_MOST_COLOURED_ROWS = 40


def plain_console() -> Console:
    """A console that never reads markup or emoji codes into a user's text."""
    return Console(markup=False, emoji=False, highlight=False)


def figures_table(*headings: str, text_columns: Collection[int] = (0,)) -> Table:
    """A table without rules, with its numbers to the right."""
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        justify_left = index in text_columns
        table.add_column(heading, justify="left" if justify_left else "right", overflow="fold")
    return table


def grid_text(kingdom: Kingdom, doubts: Collection[Position] = ()) -> Text:
    """The notation in the terrains' colours, with `?` after each doubtful place."""
    widths = _column_widths(kingdom)
    lines = [
        Text.assemble(
            *(
                (
                    f" {square or '.'!s:{widths[col]}}{'?' if (row, col) in doubts else ' '}",
                    _style(square),
                )
                for col, square in enumerate(line)
            )
        )
        for row, line in enumerate(kingdom.rows)
    ]
    return Text("\n", no_wrap=True).join(lines)


def _column_widths(kingdom: Kingdom) -> list[int]:
    columns = zip(*kingdom.rows, strict=True)
    return [max(2, *(len(str(square or ".")) for square in column)) for column in columns]


def _fits_in_colour(kingdom: Kingdom, console: Console) -> bool:
    """Whether Rich can lay the grid out quickly, and without cutting its rows short."""
    length = sum(width + 2 for width in _column_widths(kingdom))
    return length <= console.width and kingdom.height <= _MOST_COLOURED_ROWS


def print_score(console: Console, scored: ScoreResult) -> None:
    for number, result in enumerate(scored.kingdoms, start=1):
        name = _name(scored.source, result, number if len(scored.kingdoms) > 1 else None)
        _print_kingdom(console, name, result)
    for warning in scored.warnings:
        say(console, f"Warning: {scored.source}: {warning}", "yellow")


def print_game(console: Console, game: GameResult, *, with_kingdoms: bool) -> None:
    name = partial(_player, game)
    if with_kingdoms:
        for standing in game.in_order:
            _print_kingdom(console, name(standing), standing.result, _origin(standing))
    else:
        say(console, game.name, "bold underline")
    print_ranking(console, game, name)
    for standing in () if with_kingdoms else game.ranking:
        for text in filter(None, [best_text(standing.result), *advice_texts(standing.result)]):
            say(console, f"{name(standing)}: {text}", "")
    if game.finished is None:
        say(console, "If the game is over, add --finished.", "yellow")
    for text in unseen_texts(game):
        say(console, text, "")
    for warning in game.warnings + ([] if with_kingdoms else _kingdom_warnings(game)):
        say(console, f"Warning: {warning}", "yellow")
    console.print()


def print_ranking(console: Console, game: GameResult, name: Callable[[Standing], str]) -> None:
    if not game.ranking:
        return
    headings = (
        "Rank",
        "Kingdom",
        "Points",
        "Largest",
        game.options.ruleset.crowns_word.capitalize(),
        "",
    )
    table = figures_table(*headings, text_columns=(1, 5))
    for standing in game.ranking:
        result = standing.result
        tiebreaks = (
            ("-", "-") if result.is_bare_total else (result.largest_territory, result.crowns)
        )
        figures = (result.total, *tiebreaks)
        note = review_text(result) or ("mended" if standing.mended else "")
        table.add_row(str(standing.rank), printable(name(standing)), *map(str, figures), note)
    console.print(table)
    say(console, verdict_text(game, name), "bold")


def say(console: Console, line: str, style: str) -> None:
    console.print(Text(printable(line), style), soft_wrap=True)


def _style(square: Square | None) -> str:
    if square is None:
        return "dim"
    colour = ground_of(square)
    weight = "bold " if square.crowns or square.is_castle else ""
    return "{}rgb({},{},{}) on rgb({},{},{})".format(weight, *ink_on(colour), *colour)


def _name(source: str, result: KingdomResult, number: int | None) -> str:
    details = [f"kingdom {number}"] if number else []
    details += [f"{result.castle_colour} castle"] if result.castle_colour else []
    return f"{source} ({', '.join(details)})" if details else source


def _player(game: GameResult, standing: Standing) -> str:
    several = any(other.source == standing.source and other.number > 1 for other in game.ranking)
    return _name(standing.source, standing.result, standing.number if several else None)


def _kingdom_warnings(game: GameResult) -> list[str]:
    return [
        f"{_player(game, standing)}: {warning}"
        for standing in game.ranking
        for warning in standing.result.warnings
    ]


def _origin(standing: Standing) -> list[str]:
    others = [f"Also seen in {', '.join(standing.sources[1:])}."] if standing.sources[1:] else []
    mended = [f"Mended by {standing.correction}."] if standing.mended else []
    stages = ", ".join(f"{stage.total} in {stage.source}" for stage in standing.earlier)
    earlier = [f"Earlier it had {stages}."] if stages else []
    return others + earlier + mended + correction_texts(standing.result)


def _print_kingdom(
    console: Console, name: str, result: KingdomResult, notes: Collection[str] = ()
) -> None:
    review = f", {review_text(result)}" if result.needs_review else ""
    say(console, f"{name}: {points_text(result.total)}{review}", "bold")
    if result.is_bare_total:
        say(console, "Only the total was given.", "")
    elif not _fits_in_colour(result.kingdom, console):
        console.out(*result.grid, sep="\n")
        console.print(_breakdown(result))
    else:
        grid = grid_text(result.kingdom, result.doubts)
        console.print(Columns([grid, _breakdown(result)], padding=(0, 3)))
    for line in result.score.lines:
        if line.positions and line.reason:
            say(console, f"{line.label}: {line.reason}", "")
    for note in notes:
        say(console, note, "")
    for doubt in doubt_texts(result):
        say(console, f"Doubt: {doubt}", "yellow")
    for warning in result.warnings:
        say(console, f"Warning: {warning}", "yellow")
    for text in advice_texts(result):
        say(console, text, "")
    _print_best(console, result)
    console.print()


def _print_best(console: Console, result: KingdomResult) -> None:
    if text := best_text(result):
        say(console, text, "")
    if better := better_result(result):
        console.print(grid_text(better.kingdom))


def _breakdown(result: KingdomResult) -> Table:
    crowns = result.options.ruleset.crowns_word.capitalize()
    table = figures_table("Territory", "Squares", crowns, "Points")
    best_first = sorted(result.territories, key=lambda t: (t.points, t.size), reverse=True)
    for territory in best_first[:_MOST_TERRITORY_ROWS]:
        figures = (territory.size, territory.crowns, territory.points)
        table.add_row(territory.terrain, *map(str, figures), style="" if figures[2] else "dim")
    if rest := best_first[_MOST_TERRITORY_ROWS:]:
        sums = (
            sum(getattr(one, figure) for one in rest) for figure in ("size", "crowns", "points")
        )
        table.add_row(f"{len(rest)} more", *map(str, sums))
    for bonus, points in result.bonuses.items():
        table.add_row(bonus.replace("_", " ").replace(":", ": "), "", "", f"{points:+}")
    table.add_row("Total", "", str(result.crowns), str(result.total), style="bold")
    return table

"""Results for people: a coloured grid, its territories, and a game's ranking."""

from collections.abc import Collection

from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from scorer.cli.messages import printable
from scorer.drawing.palette import TERRAIN_RGB, ink_on
from scorer.results import GameResult, KingdomResult, ScoreResult, Standing
from scorer.rules.kingdom import Kingdom, Position, Square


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
    width = max((len(str(square)) for _, square in kingdom.squares()), default=1)
    lines = [
        Text.assemble(
            *(
                (
                    f" {square or '.'!s:{width}}{'?' if (row, col) in doubts else ' '}",
                    _style(square),
                )
                for col, square in enumerate(line)
            )
        )
        for row, line in enumerate(kingdom.rows)
    ]
    return Text("\n", no_wrap=True).join(lines)


def points_text(count: int) -> str:
    return f"{count} point{'' if count == 1 else 's'}"


def print_score(console: Console, scored: ScoreResult) -> None:
    for number, result in enumerate(scored.kingdoms, start=1):
        name = _name(scored.source, result, number if len(scored.kingdoms) > 1 else None)
        _print_kingdom(console, name, result)


def print_game(console: Console, game: GameResult, *, with_kingdoms: bool) -> None:
    if with_kingdoms:
        for scored in game.inputs:
            print_score(console, scored)
    else:
        _say(console, game.name, "bold underline")
    if game.ranking:
        headings = ("Rank", "Kingdom", "Points", "Largest", "Crowns", "")
        table = figures_table(*headings, text_columns=(1, 5))
        for standing in game.ranking:
            result = standing.result
            figures = (result.total, result.largest_territory, result.crowns)
            note = "needs review" if result.needs_review else ""
            name = printable(_player(game, standing))
            table.add_row(str(standing.rank), name, *map(str, figures), note)
        console.print(table)
        _say(console, _verdict(game), "bold")
    for warning in game.warnings + ([] if with_kingdoms else _kingdom_warnings(game)):
        _say(console, f"Warning: {warning}", "yellow")
    console.print()


def _say(console: Console, line: str, style: str) -> None:
    console.print(Text(printable(line), style), soft_wrap=True)


def _style(square: Square | None) -> str:
    if square is None:
        return "dim"
    colour = TERRAIN_RGB[square.terrain] if square.terrain else (235, 235, 235)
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


def _print_kingdom(console: Console, name: str, result: KingdomResult) -> None:
    review = ", needs review" if result.needs_review else ""
    _say(console, f"{name}: {points_text(result.total)}{review}", "bold")
    console.print(
        Columns([grid_text(result.kingdom, result.doubts), _breakdown(result)], padding=(0, 3))
    )
    for (row, col), others in sorted(result.doubts.items()):
        read = result.kingdom.at((row, col)) or "empty"
        choices = " or ".join(str(other or "empty") for other in others) or "something else"
        place = f"row {row + 1}, column {col + 1}"
        _say(console, f"Doubt: {place} was read as {read}, and may be {choices}.", "yellow")
    for warning in result.warnings:
        _say(console, f"Warning: {warning}", "yellow")
    console.print()


def _breakdown(result: KingdomResult) -> Table:
    table = figures_table("Territory", "Squares", "Crowns", "Points")
    for territory in sorted(result.territories, key=lambda t: (t.points, t.size), reverse=True):
        figures = (territory.size, territory.crowns, territory.points)
        table.add_row(territory.terrain, *map(str, figures), style="" if figures[2] else "dim")
    for bonus, points in result.bonuses.items():
        table.add_row(bonus.replace("_", " ").replace(":", ": "), "", "", f"+{points}")
    table.add_row("Total", "", str(result.crowns), str(result.total), style="bold")
    return table


def _verdict(game: GameResult) -> str:
    winners = [_player(game, standing) for standing in game.ranking if standing.rank == 1]
    points = points_text(game.ranking[0].result.total)
    best, next_best = game.margin or (0, 0)
    margin = f"{best} to {next_best}"
    reason = {
        "largest_territory": f": tied on {points}, with the largest territory, {margin}",
        "crowns": f": tied on {points} and on territory, with more crowns, {margin}",
        "shared": f": tied on {points}, on territory and on crowns",
    }.get(game.decided_by or "", f" with {points}")
    outcome = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}{reason}."
    return f"Provisional: {outcome}" if game.needs_review else outcome

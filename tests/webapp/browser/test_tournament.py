"""A whole event from four phones, against the command line on the same results."""

import csv
import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from scorer.cli.app import app as command_line
from tests.webapp.browser.steps import choose, open_kingdom, settle, tap, type_kingdom, unfold

pytestmark = pytest.mark.slow

NAMES = ["Ana", "Ben", "Chloé", "Dev", "Elif", "Femi", "Gus", "Hana", "Ivo", "Jun", "Kim O'Dell"]


def seated(organiser, table):
    row = organiser.locator("section.round .tables li").nth(table - 1)
    return row.locator("bdi").all_inner_texts()


def open_table(organiser, table):
    settle(organiser)
    organiser.locator("section.round .tables a").nth(table - 1).click()
    expect(organiser.locator("dialog.sheet")).to_be_visible()


def scan_code(organiser, table, player):
    """The player's phone opens the link that the table's QR code holds."""
    open_table(organiser, table)
    link = organiser.get_by_label("The link", exact=True).input_value()
    tap(organiser, "Close")
    player.goto(re.sub("^http://[^/]*", "", link))


def give_totals(organiser, table, totals):
    names = seated(organiser, table)
    open_table(organiser, table)
    for name, total in zip(names, totals, strict=False):
        organiser.get_by_role("textbox", name=name, exact=True).fill(str(total))
    tap(organiser, "Save the totals")
    expect(organiser.locator("dialog.sheet")).to_have_count(0)
    return dict(zip(names, map(str, totals), strict=False))


def enter_kingdom(player, name, grid):
    open_kingdom(player, name)
    tap(player, "Enter it by hand")
    type_kingdom(player, grid)


def expect_round(organiser, name, tables_in):
    header = organiser.locator("section.round header")
    expect(header).to_have_text(re.compile(rf"{name}\s*Tables in: {tables_in}"))


def test_eleven_players_over_three_rounds_and_a_final(
    phone, server, samples, tmp_path, check_screen
):
    organiser, first, second, screen = (phone() for _ in range(4))
    results = {}
    unfold(organiser, "Run a tournament")
    tap(organiser, "Run a tournament")
    organiser.get_by_label("Name of the tournament").fill("Spring Cup")
    organiser.get_by_label("Players, one on each line").fill("\n".join(NAMES))
    organiser.get_by_role("radio", name="Place points").last.check()
    check_screen(organiser)
    tap(organiser, "Create the tournament")
    tap(organiser, "Draw round 1")
    expect_round(organiser, "Round 1", "0 of 3")

    # The table of three takes one photo, and its players say which castle is whose.
    scan_code(organiser, 3, first)
    choose(first, samples / "whole-table.jpg")
    for name in seated(organiser, 3)[:2]:
        first.locator(".whose").get_by_role("button", name=name).click()
        settle(first)
    expect_round(organiser, "Round 1", "1 of 3")
    lines = first.locator("#ranking li").all()
    photographed = {
        one.locator("bdi").inner_text(): one.locator(".points").inner_text() for one in lines
    }
    assert sorted(photographed.values()) == ["20", "22", "26"]
    results["Round 1/3"] = photographed

    # At another, a kingdom is typed in with a crown too few. The last has a tie.
    scan_code(organiser, 2, second)
    corrected = seated(organiser, 2)[3]
    enter_kingdom(second, corrected, "C M2 W0")
    results["Round 1/2"] = give_totals(organiser, 2, [1, 0, 1]) | {corrected: "C M3 W0"}
    results["Round 1/1"] = give_totals(organiser, 1, [44, 44, 31, 18])
    expect_round(organiser, "Round 1", "3 of 3")
    screen.goto(first.get_by_role("link", name="See the standings").get_attribute("href"))

    # Gus goes home.
    unfold(organiser, "Add the players")
    organiser.locator(".names").get_by_role("link", name="Gus").click()
    tap(organiser, "Leaves the tournament")
    tap(organiser, "Draw round 2")
    expect_round(organiser, "Round 2", "0 of 3")
    results["Round 2/1"] = give_totals(organiser, 1, [52, 38, 47, 29])
    server.kill()
    server.start()
    results["Round 2/2"] = give_totals(organiser, 2, [33, 61, 40])
    results["Round 2/3"] = give_totals(organiser, 3, [45, 27, 36])

    tap(organiser, "Draw round 3")
    expect_round(organiser, "Round 3", "0 of 3")
    type_kingdom(second, "C M3 W0")
    for table, totals in enumerate([[39, 55, 42, 48], [50, 30, 35], [28, 43, 58]], start=1):
        results[f"Round 3/{table}"] = give_totals(organiser, table, totals)
    check_screen(organiser)

    tap(organiser, "Seat the final")
    expect_round(organiser, "Final", "0 of 1")
    results["Final/1"] = give_totals(organiser, 1, [41, 37, 46, 59])
    winner = seated(organiser, 1)[3]
    expect(screen.locator("#podium h2")).to_have_text(f"{winner} wins")
    check_screen(screen)

    for folder, table in results.items():
        (tmp_path / "cup" / folder).mkdir(parents=True)
        for name, result in table.items():
            (tmp_path / "cup" / folder / f"{name}.txt").write_text(result)
    flags = ["--rank-by", "places", "--final", "Final", "--format", "csv"]
    printed = CliRunner().invoke(command_line, ["tournament", str(tmp_path / "cup"), *flags]).stdout
    with organiser.expect_download() as download:
        tap(organiser, "Save the standings as CSV")
    saved = download.value.path().read_text("utf-8-sig")
    assert sorted(saved.splitlines()) == sorted(printed.splitlines())
    rows = list(csv.DictReader(saved.splitlines()))
    assert screen.locator("#standings bdi").all_inner_texts() == [row["player"] for row in rows]
    assert [row["player"] for row in rows if not row["Round 3"]] == ["Gus"]
    assert (len(rows), rows[0]["provisional"]) == (11, "false")

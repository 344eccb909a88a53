"""A player who enters a game of unknown artwork, and counts their taps."""

import re

from tests.webapp.browser.steps import choose, settle, square, tap

TERRAINS = {"W": "wheat", "F": "forest", "L": "lake", "G": "grassland", "S": "swamp", "M": "mine"}
DRAWN = """(place) => [[...place.querySelector(".square").classList][1],
  place.querySelectorAll(".crown").length]"""


def enter_game(page, game):
    """`game` has each photo with its grid. Returns the taps, from the front page to the result."""
    choose(page, [path for path, _ in game])
    page.locator("#unknown-artwork").wait_for()
    tap(page, "Enter it over the photo")
    taps = 2
    for _, grid in game:
        settle(page)
        while page.locator("dialog.sheet").count():
            row, column = re.findall(r"\d+", page.locator("#sheet-title").inner_text())[-2:]
            taps += _name(page, grid[int(row) - 1][int(column) - 1])
        for row, line in enumerate(grid, 1):
            for column, true in enumerate(line, 1):
                if square(page, row, column).evaluate(DRAWN) != _drawn(true):
                    square(page, row, column).click()
                    taps += 1 + _name(page, true)
        if page.locator("#filled-in").count():
            tap(page, "All right")
            taps += 1
    settle(page)
    return taps


def _name(page, token):
    page.locator(f'#palette [value="{token}"]').click()
    settle(page)
    return 1


def _drawn(token):
    if token in "C.":
        return ["castle" if token == "C" else "empty", 0]
    return [TERRAINS[token[0]], int(token[1])]

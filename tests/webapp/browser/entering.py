"""A player who enters a game of unknown artwork from cropped photos, and counts their taps."""

import re

from tests.webapp.browser.steps import choose, settle, tap

SIDE = 100
TERRAINS = {"W": "wheat", "F": "forest", "L": "lake", "G": "grassland", "S": "swamp", "M": "mine"}
# Each place of the kingdom on show: its row and column, its middle in the photo, and its drawing.
PLACES = """() => [...document.querySelectorAll("#kingdom .place")].map((place, index) => {
  const cut = document.querySelectorAll("#figures use[transform]")[index].transform.baseVal[0];
  const { x, y } = new DOMPoint(0.5, 0.5).matrixTransform(cut.matrix.inverse());
  const name = place.ariaLabel.match(/\\d+/g).slice(0, 2).join();
  const [kind, crowns] = [place.querySelector(".square"), place.querySelectorAll(".crown")];
  return { name, key: place.dataset.place, x, y, drawn: [kind.classList[1], crowns.length] };
})"""


def enter_game(page, game):
    """`game` has each photo with its grid. Returns the taps, from the front page to the result."""
    choose(page, [path for path, _ in game])
    page.locator("#unknown-artwork").wait_for()
    tap(page, "Enter it over the photo")
    taps = 2
    for _, grid in game:
        settle(page)
        true = {one["name"]: _seen_at(grid, one["x"], one["y"]) for one in page.evaluate(PLACES)}
        while page.locator("dialog.sheet").count():
            name = ",".join(re.findall(r"\d+", page.locator("#sheet-title").inner_text())[-2:])
            taps += _name(page, true[name])
        for one in page.evaluate(PLACES):
            if one["drawn"] != _drawn(true[one["name"]]):
                page.locator(f'#kingdom [data-place="{one["key"]}"]').click()
                taps += 1 + _name(page, true[one["name"]])
        for onward in page.locator("#filled-in button, [id^=enter-] button").all():
            onward.click()
            taps += 1
    settle(page)
    return taps


def _seen_at(grid, x, y):
    row, col = int(y // SIDE), int(x // SIDE)
    return grid[row][col] if 0 <= row < len(grid) and 0 <= col < len(grid[0]) else "."


def _name(page, token):
    page.locator(f'#palette [value="{token}"]').click()
    settle(page)
    return 1


def _drawn(token):
    if token in "C.":
        return ["castle" if token == "C" else "empty", 0]
    return [TERRAINS[token[0]], int(token[1])]

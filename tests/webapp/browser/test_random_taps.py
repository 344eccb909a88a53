"""Two phones tap quickly and at random on bad Wi-Fi. The game is those taps, or they were told."""

import random

import pytest

from tests.webapp.browser.steps import settle, touch
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow

TAPS = 36
# Apart, so that a stored square shows which phone it came from.
PALETTES = (["W0", "W1", "F0", "F1", "L0", "L1"], ["G0", "G1", "S0", "S1", "M0", "M1"])
COLOURS = (["blue", "pink"], ["yellow", "black"])

# What was really under the finger: the page may change between aiming and tapping.
WATCH = """() => {
  Object.assign(window, { sent: [], told: [] });
  document.addEventListener("submit", ({ target, submitter }) => {
    sent.push(Object.fromEntries(new FormData(target, submitter)));
  }, true);
  new MutationObserver((changes) => {
    for (const change of changes) change.addedNodes.forEach((node) => told.push(node.textContent));
  }).observe(document.getElementById("notices"), { childList: true });
}"""
TOUCH_ONE = """(all, share) => {
  const target = all[Math.floor(share * all.length)];
  target?.scrollIntoView({ block: "center" });
  const box = target?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def play(pages, network, seed, turn):
    """Returns what each phone sent, and the notices that each was shown."""
    chance, wifi = random.Random(seed), random.Random(seed)
    network.delay = lambda: wifi.uniform(0, 0.4)
    for page in pages:
        page.evaluate(WATCH)
    for _ in range(TAPS):
        if chance.random() < 0.15:
            chance.choice([network.lose_reply, network.lose_request])(
                chance.choice(["GET", "POST"])
            )
        seat = chance.randrange(2)
        turn(pages[seat], seat, chance)
        pages[seat].wait_for_timeout(chance.uniform(0, 250))
    for page in pages:
        page.set_default_timeout(180_000)
        settle(page)
    return [[page.evaluate(name) for page in pages] for name in ("sent", "told")]


def touch_any(page, selector, chance):
    if place := page.locator(selector).evaluate_all(TOUCH_ONE, chance.random()):
        page.touchscreen.tap(*place)
    return bool(place)


def enter_a_square(page, seat, chance):
    choices = ", ".join(f'#palette [value="{square}"]' for square in PALETTES[seat])
    if not touch_any(page, choices, chance):
        touch_any(page, ".place:has(.empty)", chance)
        settle(page)


def entered(game, seat, palette):
    edits = game.player(seat).board.edits
    return [square for edit in edits for square in edit.put.values() if square in palette]


def is_subsequence(some, whole):
    rest = iter(whole)
    return all(one in rest for one in some)


@pytest.mark.parametrize("seats", [(1, 2), (1, 1)], ids=["a kingdom each", "one kingdom"])
def test_kingdoms_entered_by_two_phones(at, new_game, network, seats):
    game = new_game(seen("C W0 W1"))
    for _ in range(2):
        game.post("by-hand")
    pages = [at(game.id) for _ in seats]
    for page, seat in zip(pages, seats, strict=True):
        page.goto(f"/g/{game.id}?player={game.player(seat).id}")
    sent, told = play(pages, network, 10, enter_a_square)
    for forms, notices, seat, palette in zip(sent, told, seats, PALETTES, strict=True):
        tapped = [form["square"] for form in forms if form.get("square") in palette]
        stored = entered(game, seat, palette)
        assert len(tapped) >= 5
        if seats[0] != seats[1]:
            assert (stored, notices) == (tapped, [])
        else:
            assert stored == tapped or (notices and is_subsequence(stored, tapped))


def test_a_tally_kept_by_two_phones(at, start, store, network):
    game_id = start("/sheep/tally")
    numbers = iter(range(1, 1000))
    names = {}

    def turn(page, seat, chance):
        rows = page.locator("#enclosures li")
        names.update(rows.evaluate_all("(all) => all.map((row) => [row.id, row.innerText])"))
        if chance.random() < 0.25:
            touch_any(page, ", ".join(f'[id="{row}"] button' for row in names) or "none", chance)
        else:
            page.locator(f'[value="{chance.choice(COLOURS[seat])}"]').check()
            page.get_by_label("Sheep in it").fill(str(next(numbers)))
            touch(page, page.get_by_role("button", name="Add the enclosure"))

    sent, told = play([at(game_id), at(game_id)], network, 11, turn)
    tally = store.get(game_id).state["tally"]
    removed = {form["remove"] for forms in sent for form in forms if "remove" in form}
    gone = {int(names[f"enclosure-{one}"].split()[1]) for one in removed}
    assert told == [[], []]
    assert removed
    for forms, colours in zip(sent, COLOURS, strict=True):
        added = [(form["colour"], int(form["sheep"])) for form in forms if "sheep" in form]
        stored = [(one["colour"], one["sheep"]) for one in tally if one["colour"] in colours]
        assert len(added) >= 5
        assert stored == [(colour, sheep) for colour, sheep in added if sheep not in gone]

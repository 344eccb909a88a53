"""What a player does on the page."""

from playwright.sync_api import expect


def tap(page, name):
    """The link or button with exactly this name, in the open sheet if there is one."""
    settle(page)
    sheet = page.locator("dialog.sheet")
    scope = sheet if sheet.count() else page
    link, button = (scope.get_by_role(role, name=name, exact=True) for role in ("link", "button"))
    if not link.or_(button).count():
        unfold(page, name)
    link.or_(button).first.click()


def unfold(page, text):
    """Open the folded panel that holds this text, if there is one."""
    for summary in (
        page.locator("details:not([open])", has_text=text).locator("> summary").all()[:1]
    ):
        summary.click()


def switch(page, name):
    """The switch of a rule, unfolded if need be."""
    settle(page)
    unfold(page, name)
    return page.get_by_role("switch", name=name)


def touch(page, target):
    """Where `target` is now, as a finger does: waiting for no reply, on whatever is there."""
    page.touchscreen.tap(*middle_of(target))


def middle_of(target):
    """Its place on the screen, once scrolled into view."""
    return target.evaluate("""(element) => {
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const box = element.getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    }""")


def settle(page):
    """Wait until every tap has been answered."""
    page.wait_for_load_state()
    page.locator("main:not([aria-busy])").wait_for(state="attached")


def choose(page, photos):
    page.get_by_label("Choose photos").set_input_files(photos)


def expect_total(page, points):
    expect(page.locator("#total")).to_have_text(f"{points} point{'s' * (points != 1)}")


def square(page, row, column):
    return page.get_by_role("link", name=f"Row {row}, column {column}:")


def open_kingdom(page, name):
    """From the result."""
    settle(page)
    page.locator(".lines a", has_text=name).click()
    page.locator("#to-result").wait_for()


def open_tools(page):
    """Until "Mend" is open, a tap on a square only lights its territory."""
    settle(page)
    if page.locator("#tools").get_attribute("open") is None:
        page.locator("#tools > summary").click()


def tap_square(page, row, column):
    open_tools(page)
    square(page, row, column).click()


def mend(page, row, column, choice):
    tap_square(page, row, column)
    tap(page, choice)
    expect(page.locator("dialog.sheet")).to_have_count(0)


def type_kingdom(page, grid):
    """In place of the kingdom on show. `grid` has a slash between rows."""
    tap(page, "Edit as text")
    page.get_by_label("One row a line").fill(grid.replace("/", "\n"))
    tap(page, "Save")
    expect(page.locator("dialog.sheet")).to_have_count(0)


def start_by_hand(page, grid):
    tap(page, "Enter a kingdom by hand")
    page.wait_for_url("**/g/*")
    type_kingdom(page, grid)


def add_enclosure(page, colour, sheep):
    """To a tally, waiting for no reply."""
    page.get_by_role("radio", name=colour).check()
    page.get_by_label("Sheep in it").fill(str(sheep))
    page.get_by_role("button", name="Add the enclosure").click()


def double_tap(page, target, meanwhile):
    """200 ms apart by the page's own clock, however slow the machine is."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    place = middle_of(target)
    page.touchscreen.tap(*place)
    meanwhile()
    page.clock.run_for(200)
    page.touchscreen.tap(*place)
    page.clock.resume()
    settle(page)

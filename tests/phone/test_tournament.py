"""One phone runs a tournament, with the host stopped."""

import pytest
from playwright.sync_api import expect

from tests.phone.test_playing import downloaded
from tests.webapp.browser.steps import tap, unfold
from tests.webapp.browser.test_tournament import give_totals, open_table, seated

pytestmark = pytest.mark.slow


def test_a_tournament_is_drawn_scored_and_reported_offline(handset):
    page = handset.install()
    unfold(page, "Run a tournament")
    tap(page, "Run a tournament")
    page.get_by_label("Players, one on each line").fill("Ana\nBen\nChloé")
    tap(page, "Create the tournament")
    tap(page, "Draw round 1")
    open_table(page, 1)
    tap(page, "Open the table")
    page.get_by_role("link", name="Back to the tournament").click()
    expect(page.locator("section.round")).to_be_visible()
    give_totals(page, 1, [20, 45, 30])
    winner = seated(page, 1)[1]
    tap(page, "End without a final")
    expect(page.locator("#podium h2")).to_have_text(f"{winner} wins")
    assert f"1,{winner},45,1," in downloaded(page, "Save the standings as CSV").decode()
    assert f"{winner} wins with 45 points" in downloaded(page, "Save the report").decode()

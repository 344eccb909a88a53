import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import choose, settle, tap

pytestmark = pytest.mark.slow


def test_a_backup_takes_a_game_to_another_phone_once(
    phone, network, check_screen, samples, tmp_path
):
    first = phone()
    choose(first, samples / "kingdom.jpg")
    total = first.locator("#total").inner_text().split()[0]
    tap(first, "Past games")
    expect(first.locator(".past-games")).to_contain_text(f" {total}")
    check_screen(first)
    with first.expect_download() as download:
        tap(first, "Back up")
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    (damaged := tmp_path / "damaged.backup").write_bytes(backup.read_bytes()[:-30])

    second = phone(through=network)
    tap(second, "Past games")
    tap(second, "Restore")
    check_screen(second)
    second.get_by_label("Choose a backup").set_input_files(damaged)
    expect(second.locator("#notices")).to_contain_text("damaged or cut short")
    network.lose_reply(path="/restore")
    second.get_by_label("Choose a backup").set_input_files(backup)
    expect(second.locator("#notices")).to_contain_text("1 game was restored.")
    expect(second.locator(".past-games li")).to_have_count(1)

    tap(second, "Delete this game")
    expect(second.locator("dialog.sheet")).to_contain_text(f" {total}")
    tap(second, "Delete for good")
    expect(second.locator(".past-games li")).to_have_count(0)
    settle(first)
    first.reload()
    expect(first.locator(".past-games li")).to_have_count(1)

"""The taught boxes that are stored. Each is kept like a game, which its owner's browser lists."""

from scorer.teaching.keeping import KeptBox
from webapp.handling.context import author, store
from webapp.storage.store import Game

BOX = "box"
MOST_BOXES = 20


def boxes_of(browser: str) -> list[Game]:
    """The newest first."""
    return [store().get(one) for one in store().summaries.latest(browser, BOX, MOST_BOXES)]


def boxes_at(game_id: str | None) -> list[KeptBox]:
    """Those that may be on a game's table: this browser's, any player's, and an organiser's."""
    games = filter(None, [game_id, game_id and store().groups.placing(game_id).event])
    browsers = [author(), *(one for game in games for one in store().summaries.visitors(game))]
    boxes = (box.state for browser in dict.fromkeys(browsers) for box in boxes_of(browser))
    return list({box.file: box for box in boxes}.values())

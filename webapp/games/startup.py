"""Opens the app's database, and turns the failures of storage into messages."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from flask import Flask, Response, has_request_context, request
from flask_babel import gettext as _

from webapp.games import repeats
from webapp.games.kinds import known_kinds
from webapp.handling import context
from webapp.handling.refusals import refusal_page
from webapp.serving.admission import ScoringQueue
from webapp.storage.database import CannotSave, DiskFull, StorageFull, is_disk_full
from webapp.storage.store import Game, NoSuchGame, Store
from webapp.storage.summaries import PlayerResult

_GAMES_A_COMMIT = 200


def init_app(app: Flask, data: Path, *, alone: bool) -> None:
    """Call this after every kind of game is registered.

    `alone` means that the app runs inside one phone's browser, without threads or invitations.
    """
    store = Store(data, partial(_results, app), verify=not alone)
    store.before_create, store.dependents = partial(_leave_games, store), _dependents
    app.config.update(SECRET_KEY=store.secret_key(), INVITATIONS=not alone)
    app.extensions["scoring"] = None if alone else ScoringQueue()
    context.init_app(app, store)
    repeats.init_app(app)
    app.register_error_handler(NoSuchGame, _gone)
    app.register_error_handler(CannotSave, _not_saved)
    app.register_error_handler(OSError, _not_received)
    _summarise_migrated(app, store)


def _results(app: Flask, game: Game) -> Sequence[PlayerResult]:
    """A game's results. One that cannot be scored gets none, so that the others still list."""
    with app.app_context():
        kind = known_kinds().get(game.kind)
        try:
            return kind.results(game) if kind else ()
        except Exception:
            if app.testing:
                raise
            app.logger.exception("A game of %s could not be scored.", game.created)
            return ()


def _leave_games(store: Store, browser: str) -> None:
    for kind in known_kinds().values() if browser else ():
        if game_id := store.summaries.last_begun(browser, kind.name):
            kind.left(game_id)


def _dependents(game: Game) -> Iterable[str]:
    # Tools that write to the store outside a request have no open pages to refresh.
    kind = known_kinds().get(game.kind) if has_request_context() else None
    return kind.dependents(game) if kind else ()


def _summarise_migrated(app: Flask, store: Store) -> None:
    """Work out the results that a migration left undone. If stopped, it resumes next start."""
    missing = store.summaries.missing()
    if len(missing) > _GAMES_A_COMMIT:
        app.logger.warning("Listing %d stored games. This is done once.", len(missing))
    try:
        for start in range(0, len(missing), _GAMES_A_COMMIT):
            with store.transaction():
                for game_id in missing[start : start + _GAMES_A_COMMIT]:
                    store.summarise(game_id)
    except CannotSave as error:
        app.logger.warning("Past games will lack some scores until the next start: %s.", error)


def _gone(_error: NoSuchGame) -> Response:
    return refusal_page(_("There is no game at this link. It may have been deleted."), 404)


def _not_received(error: OSError) -> Response:
    """Report a full disk when an upload's temporary file cannot be written."""
    if not is_disk_full(error):
        raise error
    return _not_saved(DiskFull())


def _not_saved(error: CannotSave) -> Response:
    if isinstance(error, StorageFull):
        message = _(
            "Nothing was saved: stored games have reached their cap of %(cap)d MB. "
            "Delete some past games to make room.",
            cap=context.store().cap // 1_000_000,
        )
    elif not isinstance(error, DiskFull):
        message = _(
            "Nothing was saved: the folder for stored games cannot be written to. "
            "Check its disk and its permissions."
        )
    elif request.endpoint == "games.delete":
        message = _("The disk is too full even to delete a game. Free a little room on it first.")
    else:
        message = _("Nothing was saved: the disk is full. Free some room, or delete past games.")
    return refusal_page(message, 507)

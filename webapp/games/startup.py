"""Opens the app's database, and turns the failures of storage into messages."""

import sqlite3
from pathlib import Path

from flask import Flask, Response, request
from flask_babel import gettext as _

from webapp.games import repeats
from webapp.handling import context
from webapp.handling.refusals import refusal_page
from webapp.serving.admission import ScoringQueue
from webapp.storage.database import CannotSave, DiskFull, StorageFull, is_disk_full
from webapp.storage.store import NoSuchGame, Store

_GAMES_A_COMMIT = 200


def init_app(app: Flask, data: Path, *, alone: bool) -> None:
    """Call this after every kind of game is registered.

    `alone` means that the app runs inside one phone's browser, without threads or invitations.
    """
    store = Store(data, app.extensions["kinds"], verify=not alone)
    app.config.update(SECRET_KEY=store.secret_key(), INVITATIONS=not alone)
    app.extensions["scoring"] = None if alone else ScoringQueue()
    context.init_app(app, store)
    repeats.init_app(app)
    app.register_error_handler(NoSuchGame, _gone)
    app.register_error_handler(CannotSave, _not_saved)
    app.register_error_handler(OSError, _not_received)
    _summarise_upgraded(app, store)


def _summarise_upgraded(app: Flask, store: Store) -> None:
    """Work out the results that an upgrade left undone. If stopped, it resumes next start."""
    missing = store.summaries.missing()
    if len(missing) > _GAMES_A_COMMIT:
        app.logger.warning("Listing %d stored games. This is done once.", len(missing))
    try:
        for start in range(0, len(missing), _GAMES_A_COMMIT):
            with store.transaction():
                for game_id in missing[start : start + _GAMES_A_COMMIT]:
                    _summarise(app, store, game_id)
    except CannotSave as error:
        app.logger.warning("Past games will lack some scores until the next start: %s.", error)


def _summarise(app: Flask, store: Store, game_id: str) -> None:
    """A game that cannot be scored gets no results, so that the others still list."""
    try:
        with store.transaction():
            store.summarise(game := store.get(game_id))
            store.form(game.kind).complete(store, game_id)
    except (CannotSave, sqlite3.Error):
        raise
    except Exception:
        app.logger.exception("A stored game could not be scored.")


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

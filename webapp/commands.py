"""`kingdomino serve` and `kingdomino games`.

`kingdomino --help` imports this module, so whatever is slow to import waits until it is used.
"""

import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from scorer.cli.destination import output_file

if TYPE_CHECKING:
    from flask import Flask

DEFAULT_HOST = "0.0.0.0"
DEFAULT_PORT = 8000  # macOS takes 5000.

_data_flag = click.option(
    "--data", type=Path, help="The folder for stored games. By default, your data folder."
)


@click.command()
@click.option(
    "--host",
    default=DEFAULT_HOST,
    show_default=True,
    help="The address to listen on. 127.0.0.1 keeps it private.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port to listen on.",
)
@_data_flag
def serve(host: str, port: int, data: Path | None) -> None:
    """Serve the page that scores a table from a phone."""
    from webapp.serving import addresses, server
    from webapp.storage.reserve import DiskReserve

    try:
        listener = server.listen(host, port)
    except addresses.CannotListen as error:
        _fail(error)
    with listener:
        urls = addresses.urls(*listener.getsockname()[:2])
        folder = data or _default_folder()
        _check_writable(folder)
        app = _open_app(folder, urls[0])
        app.extensions["reserve"] = DiskReserve(folder)
        _announce(urls, folder)
        server.run(app, listener)


@click.command()
@click.option("--host", default=DEFAULT_HOST, help="As given to serve.")
@click.option(
    "--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, help="As given to serve."
)
@_data_flag
@output_file
def games(host: str, port: int, data: Path | None) -> None:
    """Print every stored game's link, newest first."""
    from webapp.games.views import shared_link
    from webapp.handling import context
    from webapp.history import views as history
    from webapp.serving import addresses
    from webapp.storage.store import DATABASE_NAME

    folder = data or _default_folder()
    printed = False
    if _may_exist(folder / DATABASE_NAME):
        try:
            url = addresses.urls(addresses.resolve(host), port)[0]
        except addresses.CannotListen as error:
            _fail(error)
        with _open_app(folder, url).test_request_context(base_url=url):
            for game in history.listed_games(None):
                date = game.played.astimezone().isoformat(" ", "minutes")
                people = context.store().people.of("", (one.person for one in game.results))
                scores = ", ".join(
                    f"{history.player_name(people, game.kind, one)} {one.total_text}"
                    for one in game.results
                )
                click.echo(f"{date}  {shared_link(game.id)}  {game.kind}  {scores}".rstrip())
                printed = True
            context.store().close()
    if not printed:
        click.echo(f"No games are stored in {folder}.", err=True)


def _may_exist(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # Opening it will say why.
        return True


def _default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("kingdomino", appauthor=False)


def _check_writable(folder: Path) -> None:
    """Otherwise the first to hear of it would be a player with a photo to send."""
    from webapp.storage.store import DATABASE_NAME

    for path in (folder, folder / DATABASE_NAME):
        if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
            _fail(f"{path} is read-only. Make it writable, or choose another folder with --data.")


def _open_app(folder: Path, url: str) -> "Flask":
    from webapp.app import create_app
    from webapp.storage.database import CannotSave
    from webapp.storage.schema import UnusableDatabase

    try:
        return create_app(folder, network_url=url)
    except UnusableDatabase as error:
        _fail(error)
    except CannotSave as error:
        _fail(f"Cannot write in {folder} ({error}). Choose another folder with --data.")


def _announce(urls: list[str], folder: Path) -> None:
    from urllib.parse import urlsplit

    from webapp.serving.addresses import is_loopback

    click.echo(f"Kingdomino scorer: {urls[0]}")
    if is_loopback(urlsplit(urls[0]).hostname or ""):
        click.echo("Only this computer can open it.")
    else:
        click.echo("Scan this from a phone on the same Wi-Fi:\n")
        _print_qr_code(urls[0])
        if urls[1:]:
            click.echo(f"If that does not open, try {' or '.join(urls[1:])}")
    click.echo(f"Games are kept in {folder}. Ctrl-C stops the server.")


def _print_qr_code(url: str) -> None:
    import segno

    half_blocks = "utf" in (sys.stdout.encoding or "").lower()
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=half_blocks)
    for line in drawing.getvalue().splitlines():
        # Fixed colours, or a terminal with a light theme would show the negative.
        click.secho(line, fg="bright_white", bg="black")


def _fail(error: Exception | str) -> NoReturn:
    click.echo(str(error), err=True)
    sys.exit(1)

"""`kingdomino serve` and `kingdomino games`.

Every other command imports this module too, so whatever is slow to import waits until it is used.
"""

import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from flask import Flask

DEFAULT_HOST = "0.0.0.0"
DEFAULT_PORT = 8000  # macOS takes 5000.

Host = Annotated[str, typer.Option(help="The address to listen on. 127.0.0.1 keeps it private.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]
Data = Annotated[
    Path | None,
    typer.Option(help="The folder for stored games.", show_default="your data folder"),
]


def serve(host: Host = DEFAULT_HOST, port: Port = DEFAULT_PORT, data: Data = None) -> None:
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


def games(
    host: Annotated[str, typer.Option(help="As given to serve.")] = DEFAULT_HOST,
    port: Annotated[int, typer.Option(min=1, max=65535, help="As given to serve.")] = DEFAULT_PORT,
    data: Data = None,
) -> None:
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
                date = game.created.astimezone().isoformat(" ", "minutes")
                scores = ", ".join(
                    f"{history.player_name(game.kind, one)} {one.total}" for one in game.results
                )
                typer.echo(f"{date}  {shared_link(game.id)}  {game.kind}  {scores}".rstrip())
                printed = True
            context.store().close()
    if not printed:
        typer.echo(f"No games are stored in {folder}.", err=True)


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

    typer.echo(f"Kingdomino scorer: {urls[0]}")
    if is_loopback(urlsplit(urls[0]).hostname or ""):
        typer.echo("Only this computer can open it.")
    else:
        typer.echo("Scan this from a phone on the same Wi-Fi:\n")
        _print_qr_code(urls[0])
        if urls[1:]:
            typer.echo(f"If that does not open, try {' or '.join(urls[1:])}")
    typer.echo(f"Games are kept in {folder}. Ctrl-C stops the server.")


def _print_qr_code(url: str) -> None:
    import segno

    half_blocks = "utf" in (sys.stdout.encoding or "").lower()
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=half_blocks)
    for line in drawing.getvalue().splitlines():
        # Fixed colours, or a terminal with a light theme would show the negative.
        typer.secho(line, fg="bright_white", bg="black")


def _fail(error: Exception | str) -> NoReturn:
    typer.echo(str(error), err=True)
    raise typer.Exit(1)

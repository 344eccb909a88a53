"""A report is a zip of photos and a truth.jsonl, in the format that `kingdomino evaluate` reads."""

import io
import json
import zipfile
from collections.abc import Callable
from typing import Any

from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from webapp.games.overlay import Overlay
from webapp.games.stored import StoredPhoto
from webapp.kingdomino.boards import EditorFrame, layout_of, placed_photos
from webapp.kingdomino.stored import Board, StoredPlayer, StoredTable


def photos_of(board: Board) -> list[StoredPhoto]:
    """The photos that a kingdom was read from, or the one that it was copied from by hand."""
    copied_from = [board["photo"]] if "photo" in board else []
    return [photo["picture"] for photo in placed_photos(board)] or copied_from


def report_file(table: StoredTable, board: Board, jpeg_of: Callable[[str], bytes]) -> bytes:
    """The board's photos, each with every kingdom that it shows. It holds no names or dates."""
    file, lines = io.BytesIO(), []
    with zipfile.ZipFile(file, "w") as report:
        for number, picture in enumerate(photos_of(board), start=1):
            name = f"photo-{number}.jpg"
            report.writestr(zipfile.ZipInfo(name), jpeg_of(picture["photo"]))
            kingdoms = [_kingdom_in(picture, player) for player in table["players"]]
            line = {"photo": name, "kind": "reported", "kingdoms": list(filter(None, kingdoms))}
            lines.append(json.dumps(line) + "\n")
        report.writestr(zipfile.ZipInfo("truth.jsonl"), "".join(lines))
    return file.getvalue()


def _kingdom_in(picture: StoredPhoto, player: StoredPlayer) -> dict[str, Any] | None:
    """The player's mended squares, without the pieces on them, if this photo shows them."""
    board = player["board"]
    if not board or picture not in photos_of(board) or not (faces := layout_of(board).faces):
        return None
    kingdom: dict[str, Any] = {"grid": Kingdom.from_squares(faces).lines()}
    if player["colour"] in CASTLE_COLOURS and board["seen"]:
        kingdom["castle"] = player["colour"]
    for photo in placed_photos(board):
        if photo["picture"] == picture:
            top, left, bottom, right = EditorFrame.around(faces)
            outer = [(top, left), (top, right - 1), (bottom - 1, right - 1), (bottom - 1, left)]
            corners = Overlay(picture, photo["places"]).points(outer).reshape(4, 4, 2)
            kingdom["corners"] = corners[range(4), range(4)].round(1).tolist()
    return kingdom

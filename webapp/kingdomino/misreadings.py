"""A report is a zip of photos and a truth.jsonl, in the format that `kingdomino evaluate` reads."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from typing import Any

from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.table.boards import EditorFrame, placed_photos
from scorer.table.places import Picture
from scorer.table.players import RankedPlayer
from webapp.games.overlay import Overlay


def report_file(
    photos: Mapping[Picture, list[RankedPlayer]], jpeg_of: Callable[[str], bytes]
) -> bytes:
    """It holds no names or dates."""
    file, lines = io.BytesIO(), []
    with zipfile.ZipFile(file, "w") as report:
        for number, (picture, entries) in enumerate(photos.items(), start=1):
            name = f"photo-{number}.jpg"
            report.writestr(zipfile.ZipInfo(name), jpeg_of(picture.photo))
            kingdoms = [_kingdom_in(picture, entry) for entry in entries]
            lines.append(
                json.dumps({"photo": name, "kind": "reported", "kingdoms": kingdoms}) + "\n"
            )
        report.writestr(zipfile.ZipInfo("truth.jsonl"), "".join(lines))
    return file.getvalue()


def _kingdom_in(picture: Picture, entry: RankedPlayer) -> dict[str, Any]:
    """The player's mended squares, without the pieces on them."""
    faces = entry.layout.faces
    kingdom: dict[str, Any] = {"grid": Kingdom.from_squares(faces).lines()}
    if entry.seat.colour in CASTLE_COLOURS and entry.board.seen:
        kingdom["castle"] = entry.seat.colour
    for photo in placed_photos(entry.board):
        if photo.picture == picture:
            top, left, bottom, right = EditorFrame.around(faces)
            outer = [(top, left), (top, right - 1), (bottom - 1, right - 1), (bottom - 1, left)]
            corners = Overlay(picture, photo.places).points(outer).reshape(4, 4, 2)
            kingdom["corners"] = corners[range(4), range(4)].round(1).tolist()
    return kingdom

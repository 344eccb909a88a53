"""Artwork that the networks never saw, made by swapping the channels of photos."""

import json

from PIL import Image


def recoloured(lines, source, folder, channels=(1, 2, 0)):
    """Copy the photos of these truth lines to a folder, with a truth file that has no corners."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for line in lines:
        name = line["photo"].replace("/", "-")
        with Image.open(source / line["photo"]) as photo:
            bands = photo.convert("RGB").split()
        Image.merge("RGB", [bands[n] for n in channels]).save(folder / name, quality=95)
        kingdoms = [{"grid": one["grid"]} for one in line["kingdoms"]]
        written.append(json.dumps({"photo": name, "kingdoms": kingdoms}) + "\n")
    (folder / "truth.jsonl").write_text("".join(written))
    return folder


def recoloured_game(photos, first, folder, channels=(1, 0, 2)):
    """The path and the grid of each kingdom of the cropped game that starts with this photo."""
    lines = truth_lines(photos / "cropped.jsonl")
    start = [line["photo"] for line in lines].index(f"cropped/{first}.jpg")
    folder = recoloured(lines[start : start + 4], photos, folder, channels)
    return [
        (folder / line["photo"], [row.split() for row in line["kingdoms"][0]["grid"]])
        for line in truth_lines(folder / "truth.jsonl")
    ]


def truth_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]

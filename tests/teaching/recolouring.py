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


def truth_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]

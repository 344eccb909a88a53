"""Score photos as arrays, in the right order of channels and with red and blue swapped.

python -m tests.channel_trial PHOTOS_FOLDER...
"""

import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import scorer
from scorer.game.scoring import score_found
from scorer.inputs.found import found_in
from scorer.rules.options import Options
from scorer.vision.decode.photo import Photo, open_photo


def unguarded(pixels):
    """The baseline: the pixels read once, as they come."""
    return score_found(found_in(Photo.from_pixels(pixels)), Options.of())


def outcome(score, pixels, from_file):
    """Judged against the file's own totals, since only the order of channels is on trial."""
    with suppress(scorer.ScorerError):
        result = score(pixels)
        totals = [one.total for one in from_file.kingdoms]
        if any(not one.needs_review and one.total not in totals for one in result.kingdoms):
            return "wrong, trusted"
        same = sorted(one.total for one in result.kingdoms) == sorted(totals)
        trust = "flagged" if result.needs_review else "trusted"
        return f"{'same' if same else 'other'} totals, {trust}"
    return "refused"


def main(*folders):
    counts = {name: Counter() for name in ("RGB", "swapped", "swapped, unguarded")}
    for path in sorted(path for folder in folders for path in Path(folder).iterdir()):
        from_file, pixels = scorer.score_photo(path), open_photo(path).pixels(10_000)
        counts["RGB"][outcome(scorer.score_photo, pixels, from_file)] += 1
        counts["swapped"][outcome(scorer.score_photo, pixels[..., ::-1], from_file)] += 1
        counts["swapped, unguarded"][outcome(unguarded, pixels[..., ::-1], from_file)] += 1
    for name, count in counts.items():
        print(f"{name}: {dict(count)}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Truth files: one photo a line, with the kingdoms that it shows."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from scorer.common.errors import ScorerError
from scorer.notation.grids import parse_kingdom
from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.rules.scoring import score_kingdom


@dataclass(frozen=True)
class TrueKingdom:
    kingdom: Kingdom | None
    total: int
    """Without bonuses."""
    total_only: bool = False
    """Whether any grid with the right total counts as exact."""
    corners: tuple[tuple[float, float], ...] | None = None
    """The bounding box's, clockwise from the top left, in pixels of the upright photo."""
    castle: str | None = None
    """Its colour, where that is known."""

    def to_dict(self) -> dict[str, Any]:
        """Without the corners, which hold for one photo only."""
        entry = {
            "grid": self.kingdom.lines() if self.kingdom else None,
            "score": self.total,
            "judge": "score" if self.total_only else None,
            "castle": self.castle,
        }
        return {field: value for field, value in entry.items() if value is not None}


@dataclass(frozen=True)
class Truth:
    name: str
    path: Path
    kingdoms: tuple[TrueKingdom, ...]
    """Empty when the photo must get no trusted score."""
    kind: str = ""
    other_views: tuple[Path, ...] = ()
    """Further photos of the same table, which are judged with this one as one game."""


def of_one_table(kingdoms: Sequence[TrueKingdom]) -> tuple[TrueKingdom, ...]:
    """Castles from different boxes may share a colour, as no game's do. Those are not judged."""
    counts = Counter(kingdom.castle for kingdom in kingdoms)
    return tuple(k if counts[k.castle] == 1 else replace(k, castle=None) for k in kingdoms)


def truth_line(photos: Sequence[str], kind: str, kingdoms: Sequence[TrueKingdom]) -> str:
    views = {"other_views": photos[1:]} if photos[1:] else {}
    answers = [kingdom.to_dict() for kingdom in kingdoms]
    return json.dumps({"photo": photos[0], **views, "kind": kind, "kingdoms": answers}) + "\n"


def load_truth(path: Path) -> list[Truth]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise ScorerError("unreadable", f"The file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ScorerError("unreadable", "A truth file is JSON Lines in UTF-8.") from None
    truths = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                truths.append(_truth(json.loads(line), path.parent))
        except KeyError as error:
            raise ScorerError("bad_grid", f"Line {number} lacks {error}.") from None
        except (ValueError, TypeError, AttributeError) as error:
            raise ScorerError("bad_grid", f"Line {number} is not a truth line: {error}") from None
    if not truths:
        raise ScorerError("unreadable", "The file lists no photos.")
    return truths


def _truth(entry: dict[str, Any], folder: Path) -> Truth:
    kingdoms = tuple(_kingdom(one, entry.get("judge")) for one in entry["kingdoms"])
    views = entry.get("other_views", [])
    if not isinstance(views, list):
        raise ValueError(f"other_views is a list of photos; got {views!r}")
    photo, kind = entry["photo"], str(entry.get("kind", ""))
    return Truth(photo, folder / photo, kingdoms, kind, tuple(folder / view for view in views))


def _kingdom(entry: dict[str, Any], judge: str | None) -> TrueKingdom:
    total_only = entry.get("judge", judge) == "score"
    castle = entry.get("castle")
    if castle not in (None, *CASTLE_COLOURS):
        raise ValueError(f"a castle is {', '.join(CASTLE_COLOURS)} or null; got {castle!r}")
    if total_only and not entry.get("grid"):
        return TrueKingdom(None, int(entry["score"]), total_only, castle=castle)
    kingdom = parse_kingdom("\n".join(entry["grid"]))
    total = int(entry["score"]) if "score" in entry else score_kingdom(kingdom).total
    corners = tuple((float(x), float(y)) for x, y in entry.get("corners") or ())
    if len(corners) not in (0, 4):
        raise ValueError(f"a kingdom has 4 corners; got {len(corners)}")
    return TrueKingdom(kingdom, total, total_only, corners or None, castle)

"""Truth files: one photo a line, with the kingdoms that it shows."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scorer.errors import ScorerError
from scorer.rules.kingdom import Kingdom
from scorer.rules.notation import parse_kingdom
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


@dataclass(frozen=True)
class Truth:
    name: str
    path: Path
    kingdoms: tuple[TrueKingdom, ...]
    """Empty when the photo must get no trusted score."""
    kind: str = ""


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
    return Truth(entry["photo"], folder / entry["photo"], kingdoms, str(entry.get("kind", "")))


def _kingdom(entry: dict[str, Any], judge: str | None) -> TrueKingdom:
    total_only = entry.get("judge", judge) == "score"
    if total_only and not entry.get("grid"):
        return TrueKingdom(None, int(entry["score"]), total_only)
    kingdom = parse_kingdom("\n".join(entry["grid"]))
    total = int(entry["score"]) if "score" in entry else score_kingdom(kingdom).total
    corners = tuple((float(x), float(y)) for x, y in entry.get("corners") or ())
    if len(corners) not in (0, 4):
        raise ValueError(f"a kingdom has 4 corners; got {len(corners)}")
    return TrueKingdom(kingdom, total, total_only, corners or None)

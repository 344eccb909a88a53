"""One scan: frames go in, and each kingdom comes out once, with the frames that show it best."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import count

from scorer.common.errors import ScorerError
from scorer.game.found import Found
from scorer.game.ranking import Entrant, rank_game
from scorer.game.settling import settle_inputs
from scorer.rules.options import Options
from scorer.scan import thresholds
from scorer.scan.blur import BlurWatch
from scorer.scan.following import FollowedGroup
from scorer.scan.guidance import Guidance, remedy
from scorer.scan.recognising import Recogniser
from scorer.scan.views import FrameView
from scorer.vision.backends.types import Size
from scorer.vision.decode.photo import Photo
from scorer.vision.pipeline import read_table
from scorer.vision.reading import Floats, Reading, TableReading
from scorer.vision.review.causes import Cause

_GLANCE_PIXELS = 800
"""The long side at which blur and light are judged. Reading starts at this size too."""


@dataclass(frozen=True)
class ScannedKingdom:
    number: int
    """Stays the same throughout the scan."""
    total: int | None
    """`None` while glare blinds it."""
    is_sure: bool
    castle_colour: str | None
    outline: Floats | None = None
    """Its corners (x, y) as shares of the latest frame, if that shows it."""


@dataclass(frozen=True)
class ScanState:
    kingdoms: tuple[ScannedKingdom, ...]
    guidance: Guidance
    was_read: bool = True
    """False if the frame was skipped for its blur."""


class Scan:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._blur, self._numbers = BlurWatch(), count(1)
        self._groups: list[FollowedGroup] = []
        self._kingdoms: dict[FollowedGroup, ScannedKingdom] = {}
        self._before: tuple[list[FollowedGroup], dict[FollowedGroup, ScannedKingdom]] = [], {}
        self._recogniser, self._glances_left = Recogniser(), 0
        self._forgotten: set[int] = set()
        self.latest_frame = 0

    def look(self, frame: int, photo: Photo) -> ScanState:
        """Read one frame, unless it is blurred. `frame` is its number, which must rise."""
        copies = {group: copy(group) for group in self._groups}
        self._before = [*copies.values()], {copies[g]: one for g, one in self._kingdoms.items()}
        self.latest_frame = frame
        glance = photo.pixels(_GLANCE_PIXELS)
        if self._blur.is_blurred(glance):
            return ScanState(tuple(self._kingdoms.values()), Guidance.HOLD_STILL, was_read=False)
        if state := self._recognise(photo):
            return state
        try:
            table = read_table(photo)
        except ScorerError as error:
            if error.code != "no_kingdom":
                raise
            table = TableReading(())
        is_dark = bool(glance[::16, ::16].mean() < thresholds.DARK_FRAME_BRIGHTNESS)
        return self.take(frame, table, photo.size, is_dark=is_dark)

    def take(
        self, frame: int, table: TableReading, size: Size, *, is_dark: bool = False
    ) -> ScanState:
        """Take in what was read in one frame."""
        # Less than half of a kingdom is too little to tell it from the others by.
        readings = [one for one in table.kingdoms if Cause.CUT_OFF not in one.causes]
        views = [FrameView(frame, one, size, self._options) for one in readings]
        # So is what glare leaves of one. Each such frame would add a player.
        followed = [view for view in views if not view.is_lost_in_glare]
        shown = self._follow(followed)
        kingdoms = tuple(
            replace(kingdom, outline=shown[group].outline) if group in shown else kingdom
            for group, kingdom in self._kingdoms.items()
        )
        unsure = [group for group, kingdom in self._kingdoms.items() if not kingdom.is_sure]
        depths = [view.depth_pixels for group, view in shown.items() if group in self._kingdoms]
        all_known = all(group in self._kingdoms and group not in unsure for group in shown)
        is_glaring = len(followed) < len(views) or any(one.settled.is_blinded for one in shown)
        is_settled = depths and all_known and not is_glaring
        self._glances_left = thresholds.MOST_GLANCES if is_settled else 0
        self._recogniser.depth_pixels = min(depths, default=0)
        has_unconfirmed = not all(group.is_confirmed for group in shown)
        if is_glaring:
            guidance = Guidance.OUT_OF_GLARE
        elif in_view := [group for group in unsure if group in shown]:
            guidance = remedy(in_view[0].settled.causes, shown[in_view[0]].depth_pixels)
        elif len(readings) < len(table.kingdoms):
            guidance = Guidance.WHOLE_KINGDOM
        elif is_dark and not shown:
            guidance = Guidance.MORE_LIGHT
        elif has_unconfirmed or any(one.needs_review for one in table.left_out):
            guidance = Guidance.CLOSER
        elif unsure:
            guidance = Guidance.GO_BACK
        else:
            guidance = Guidance.GO_ON if kingdoms else Guidance.POINT
        return ScanState(kingdoms, guidance)

    def take_back_latest(self) -> None:
        """Forget the latest frame, because whoever holds the frames never heard about it."""
        self._groups, self._kingdoms = self._before

    def forget(self, numbers: Iterable[int]) -> set[int]:
        """Leave out these kingdoms, and no others. Returns the numbers that this scan knows.

        They are still followed, so that a later frame does not bring them back as new ones.
        """
        known = {group.number for group in self._groups}.intersection(numbers)
        if known != self._forgotten:
            self._forgotten = known
            self._score()
            self._before = self._groups, self._kingdoms
        return known

    def frames_in_use(self) -> list[int]:
        """The numbers of the frames that may be among the best when the scan ends."""
        return list(_as_photos(self._groups))

    def best_frames(self) -> dict[int, Found]:
        """The frames to keep, by their numbers. As photos of one game, they give its kingdoms."""
        return _as_photos(self._kingdoms)

    def _recognise(self, photo: Photo) -> ScanState | None:
        """The state, if the frame shows only kingdoms that are sure already."""
        if not self._glances_left:
            return None
        self._glances_left -= 1
        sure = [group for group, kingdom in self._kingdoms.items() if kingdom.is_sure]
        found = self._recogniser.outlines(photo, [group.settled.kingdom for group in sure])
        if found is None:
            return None
        outlines = {sure[index]: outline for index, outline in found.items()}
        kingdoms = (replace(one, outline=outlines.get(g)) for g, one in self._kingdoms.items())
        is_all_sure = len(sure) == len(self._kingdoms)
        return ScanState(tuple(kingdoms), Guidance.GO_ON if is_all_sure else Guidance.GO_BACK)

    def _follow(self, views: Sequence[FrameView]) -> dict[FollowedGroup, FrameView]:
        """Give each view to its group. Two views from one frame are never of the same group."""
        shown: dict[FollowedGroup, FrameView] = {}
        has_changed = False
        for view in views:
            likeness = {group: group.likeness(view.seen) for group in self._groups}
            alike = sorted(filter(likeness.get, likeness), key=likeness.__getitem__, reverse=True)
            if not alike:
                self._groups.append(group := FollowedGroup(next(self._numbers), view))
                shown[group], has_changed = view, True
            elif alike[0] not in shown:
                group, *others = alike
                shown[group] = view
                has_changed |= group.offer(view) or not group.is_confirmed
                group.is_confirmed = True
                # Parts that had nothing in common turn out to be of this one kingdom.
                for other in others:
                    if other not in shown and group.likeness(other.merged):
                        for part in other.views:
                            group.offer(part)
                        self._groups.remove(other)
                        has_changed = True
        if has_changed:
            self._score()
        return shown

    def _score(self) -> None:
        while len(self._groups) > thresholds.MOST_GROUPS:
            self._groups.remove(min(self._groups, key=lambda one: one.merged.reading.clear_squares))
        players = [
            one for one in self._groups if one.is_confirmed and one.number not in self._forgotten
        ]
        photos = list(_as_photos(players).values())
        owners = {view.reading: group for group in players for view in group.views}
        settled = {
            owners[photos[one.views[0].photo].readings[one.views[0].kingdom]]: one.settled
            for one in settle_inputs(photos, self._options)
        }
        entrants = [Entrant(one.kingdom, causes=one.causes) for one in settled.values()]
        standings = rank_game(entrants, self._options).in_order if entrants else ()
        kingdoms = {}
        for (group, one), standing in zip(settled.items(), standings, strict=True):
            group.settled, result = one, standing.result
            total = None if one.is_blinded else result.total
            kingdoms[group] = ScannedKingdom(
                group.number, total, not result.needs_review, one.castle_colour
            )
        self._kingdoms = {group: kingdoms[group] for group in players if group in kingdoms}


def _as_photos(groups: Iterable[FollowedGroup]) -> dict[int, Found]:
    readings: defaultdict[int, list[Reading]] = defaultdict(list)
    for view in (view for group in groups for view in group.views):
        readings[view.frame].append(view.reading)
    return {frame: Found("", readings=tuple(readings[frame])) for frame in sorted(readings)}

"""Follows one group of dominoes from frame to frame, and chooses the few views worth keeping."""

from dataclasses import replace

from scorer.game.settling import was_misread
from scorer.scan import thresholds
from scorer.scan.views import FrameView
from scorer.vision.review.causes import Cause
from scorer.vision.review.settle import Settled
from scorer.vision.solve import thresholds as solving
from scorer.vision.solve.views import merge_views
from scorer.vision.solve.views.matching import best_match
from scorer.vision.solve.views.sight import SeenKingdom


class FollowedGroup:
    def __init__(self, number: int, view: FrameView) -> None:
        self.number = number
        self.views = [view]
        self.merged = view.seen
        self.settled: Settled = view.alone
        """The scan replaces this by what the whole game makes of the group."""
        self.is_confirmed = view.is_legible and view.seen.is_buildable
        """A poor view of a known kingdom looks like a new one, so it counts only if seen again.
        The box can build anything that is illegible."""

    def likeness(self, seen: SeenKingdom) -> float:
        """The log odds that `seen` shows this group, or 0 if there is no reason to think so."""
        match = best_match(self.merged, seen)
        support = max(match.support, match.squares_support) if match else 0
        return support if support >= solving.SUSPICIOUS_SUPPORT_NATS else 0

    def offer(self, view: FrameView) -> bool:
        """Keep the view if it tells something new. Returns whether anything changed."""
        if not view.is_evidence or not self.views[0].is_evidence:
            return _stand_in_merit(view) > _stand_in_merit(self.views[0]) and self._keep([view])
        is_sure = not self.settled.needs_review
        if is_sure and not self._is_challenged_by(view):
            return False
        like = [old for old in self.views if old.is_like(view)]
        # A like frame may cast doubt on a sure kingdom, but settles no doubt by being surer.
        if like and not (is_sure and not view.alone.needs_review):
            best = max(old.picture_worth for old in like)
            is_better = view.picture_worth >= best * thresholds.BETTER_PICTURE_RATIO
            if not is_better and not _shows_more(view.seen, self.merged):
                return False
            others = [old for old in self.views if old not in like]
            return self._keep([*others, view]) or self._keep([view])
        best_first = sorted([*self.views, view], key=_merit, reverse=True)
        kept = best_first[: thresholds.MOST_VIEWS]
        return view in kept and (self._keep(kept) or self._choose_between(view, is_sure))

    def _is_challenged_by(self, view: FrameView) -> bool:
        best = max(old.picture_worth for old in self.views)
        is_worth_hearing = view.picture_worth > best * thresholds.WORTH_HEARING_SHARE
        if not (is_worth_hearing and was_misread(self.settled.kingdom, view.alone.kingdom)):
            return False
        # A doubtful view that lacks whole dominoes has lost them, and says nothing against them.
        return not (view.alone.needs_review and _shows_more(self.merged, view.seen))

    def _keep(self, views: list[FrameView]) -> bool:
        """Refuses views that the game would not merge, since it would then count them twice."""
        views = sorted(views, key=lambda view: view.frame)
        merged, *others = merge_views([[view.reading] for view in views])
        if not others:
            self.views, self.merged = views, SeenKingdom(merged.reading, 0, 0)
        return not others

    def _choose_between(self, view: FrameView, was_sure: bool) -> bool:
        """The view differs too much to be merged. If the loser was sure too, a person must look."""
        old = max(self.views, key=_merit)
        is_better = _merit(view) > _merit(old)
        if was_sure and not view.alone.needs_review:
            winner = view if is_better else old
            causes = (*winner.reading.causes, Cause.VIEWS_DIFFER)
            return self._keep([winner.showing(replace(winner.reading, causes=causes))])
        return is_better and self._keep([view])


def _shows_more(one: SeenKingdom, other: SeenKingdom) -> bool:
    """Whether it has a clear domino more, which a poor view can lose but hardly invent."""
    gained = one.reading.clear_squares - other.reading.clear_squares
    is_larger = len(one.squares) >= len(other.squares) + 2
    return is_larger and one.is_buildable and gained >= thresholds.FOUND_DOMINO_SQUARES


def _stand_in_merit(view: FrameView) -> tuple[bool, bool, float]:
    return view.is_evidence, view.is_whole, view.reading.clear_squares * view.picture_worth**0.5


def _merit(view: FrameView) -> tuple[bool, float]:
    return view.seen.is_buildable, view.reading.clear_squares * view.picture_worth**0.25

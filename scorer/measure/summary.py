"""The figures of a run."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from scorer.measure.confusion import confusion_of
from scorer.measure.trials import Trial


def summarise(trials: Sequence[Trial]) -> dict[str, Any]:
    """The totals, the same by kind and by face, and each photo that failed or was flagged."""
    by_kind = defaultdict(list)
    for trial in trials:
        if trial.kind:
            by_kind[trial.kind].append(trial)
    return _figures(trials) | {
        "by_kind": {kind: _figures(members) for kind, members in by_kind.items()},
        **confusion_of(one for trial in trials for one in trial.judgement.comparisons),
        "failures": [_details(trial) for trial in trials if not trial.judgement.exact],
        "flagged_but_exact": [_details(trial) for trial in trials if _is_false_alarm(trial)],
    }


def _is_false_alarm(trial: Trial) -> bool:
    return trial.judgement.exact and trial.judgement.flagged and trial.judgement.kingdoms > 0


def _figures(trials: Sequence[Trial]) -> dict[str, Any]:
    counted = ("exact", "flagged", "kingdoms", "exact_kingdoms", "squares", "right_squares")
    castles = [answer for trial in trials for answer in trial.judgement.castles]
    winners = [trial.judgement.winner for trial in trials if trial.judgement.winner]
    asked = [one for one in winners if one.questions]
    timed = [(t.seconds, t.baseline_seconds) for t in trials if t.baseline_seconds]
    seconds, baseline = map(fmean, zip(*timed, strict=True)) if timed else (None, None)
    return {
        "photos": len(trials),
        **{name: sum(getattr(trial.judgement, name) for trial in trials) for name in counted},
        "silent_errors": sum(trial.judgement.silent_error for trial in trials),
        "silent_misses": sum(trial.judgement.silent_miss for trial in trials),
        "exact_or_flagged": sum(t.judgement.exact or t.judgement.flagged for t in trials),
        "counted_twice": sum(trial.judgement.counted_twice for trial in trials),
        "castles": {answer: castles.count(answer) for answer in ("right", "null", "wrong")},
        "exact_flagged": sum(map(_is_false_alarm, trials)),
        "outside_range": sum(trial.judgement.outside_range for trial in trials),
        "tables": len(winners),
        "winner_certain": len(winners) - len(asked),
        "wrong_winners": sum(one.wrong for one in winners if not one.questions),
        "mean_questions": fmean(one.questions for one in asked) if asked else None,
        "wrong_winners_after_questions": sum(one.wrong for one in asked),
        "mean_seconds": seconds,
        "mean_imread_seconds": baseline,
        "time_ratio": seconds / baseline if seconds and baseline else None,
    }


def _details(trial: Trial) -> dict[str, Any]:
    return {
        "photo": trial.name,
        "silent_error": trial.judgement.silent_error,
        "flagged": trial.judgement.flagged,
        "faults": list(trial.judgement.faults),
        "causes": list(trial.judgement.causes),
    }

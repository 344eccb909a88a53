import pytest

from scorer.sheep.result import SheepResult


@pytest.mark.parametrize(
    ("closed", "bonuses", "winners"),
    [
        ([], {}, []),
        ([("blue", 9, True)], {}, []),
        ([], {"pink": 3}, ["pink"]),
        ([("blue", 2, False), ("pink", 2, False)], {}, ["blue", "pink"]),
    ],
)
def test_nobody_wins_until_something_counts(closed, bonuses, winners):
    result = SheepResult.of_tally(closed, ["blue", "pink"], bonuses)
    assert result.to_dict()["winners"] == winners

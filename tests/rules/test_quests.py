import pytest

from scorer import score_text
from scorer.rules.options import Options
from tests.kingdoms import typed

FULL = "W W W W F / W W W W W / W W C W W / W W W W W / W W W W W"
FULL_DUEL = " / ".join(["W W W W W W W"] * 6 + ["W W W W W W C"])


@pytest.mark.parametrize(
    ("quest", "grid", "size", "points"),
    [
        ("middle-kingdom", FULL, 5, 10),
        ("middle-kingdom", ". W . / W C W / . W .", 5, 10),
        ("middle-kingdom", "W C W", 7, 10),
        ("middle-kingdom", "W C W W", 5, 0),
        ("middle-kingdom", "W W W", 5, 0),
        ("harmony", FULL, 5, 5),
        ("harmony", FULL, 7, 0),
        ("harmony", FULL_DUEL, 7, 5),
        ("harmony", FULL.replace("F", "."), 5, 0),
        ("harmony", "W W W / W C W / W W W", 5, 0),
        ("local-business:lake", "L F L L / L C W L / . L1 . L", 5, 20),
        ("local-business:lake", "L L", 5, 0),
        ("four-corners:wheat", FULL, 5, 15),
        ("four-corners:forest", FULL, 5, 5),
        ("four-corners:wheat", FULL, 7, 0),
        ("four-corners:wheat", "W W W W W / W W C W W", 5, 0),
        ("lost-corner", FULL_DUEL, 7, 20),
        ("lost-corner", "C W W W W / W . . . . / W . . . . / W . . . . / W . . . .", 5, 20),
        ("lost-corner", "C W W / W W W", 5, 0),
        ("lost-corner", FULL, 5, 0),
        ("bleak-king", "W W W W W / F F F F F / L L L L L / G G G G G / S S S S S", 5, 40),
        ("bleak-king", "W W W W C / F F F F F1", 5, 0),
        ("bleak-king", "F F F F F1g", 5, 10),
        ("megalomania", "W1 F1 L1", 5, 10),
        ("megalomania", "W1 F1 L1 M2", 5, 10),
        ("megalomania", "W1 F1 L1 M2 S1", 5, 20),
        ("megalomania", "W1 W1 W1 W1 W1 W1 W1", 7, 30),
        ("megalomania", "W1 W1 W1 / W1 W1 W1 / W1 W1 W1", 5, 80),
        ("megalomania", ". . W1 / . F1 . / L1 . .", 5, 10),
        ("megalomania", "W1 F1g L1", 5, 0),
        ("megalomania", "W1 M2g L1", 5, 10),
        ("megalomania", "W1 W1 C W1", 5, 0),
    ],
)
def test_worked_examples(quest, grid, size, points):
    (drawn,) = Options.of(quests=[quest]).quests
    assert drawn.points(typed(grid), size) == points


def test_bonuses_add_up_once_each_and_list_only_those_earned():
    (result,) = score_text(
        FULL.replace("/", "\n"),
        middle_kingdom=True,
        harmony=True,
        quests=["Four-Corners:Forest", "lost-corner", "harmony"],
    ).kingdoms
    assert result.bonuses == {"middle_kingdom": 10, "harmony": 5, "four_corners:forest": 5}
    assert result.total == 20

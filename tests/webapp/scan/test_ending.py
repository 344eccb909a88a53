from dataclasses import replace

from scorer.game.found import Found
from tests.vision.readings import reading
from webapp.scan.ending import middles_in, readings_at


def test_a_frame_that_is_read_again_gives_only_the_kingdoms_that_were_listed():
    around = reading("W0 W0 W0 W0 W0 C", *["W0 . . . . ."] * 4)
    within = reading("C F0 F1")
    within = replace(within, corners=within.corners + 3 / 20)
    for listed in (around,), (within,), (around, within):
        middles = middles_in({1: Found("", readings=listed)})["1.jpg"]
        assert readings_at((around, within), middles) == listed
    assert readings_at((around, within), [(0.9, 0.9)]) == ()

from scorer.vision.solve.colours import castle_colours

BLUE = (0.999, 0.0004, 0.0003, 0.0003)


def test_an_unsure_castle_takes_a_colour_that_is_left():
    assert castle_colours([BLUE, (0.6, 0.01, 0.38, 0.01)]) == ["blue", "pink"]


def test_an_unsure_castle_alone_has_no_colour():
    assert castle_colours([(0.6, 0.01, 0.38, 0.01)]) == [None]


def test_the_fourth_castle_has_the_colour_that_is_left():
    clear = [BLUE[-turn:] + BLUE[:-turn] for turn in range(3)]
    assert castle_colours([*clear, (0.25,) * 4]) == ["blue", "green", "pink", "yellow"]


def test_two_clearly_blue_castles_stay_blue():
    assert castle_colours([(0.99997, 1e-5, 1e-5, 1e-5)] * 2) == ["blue", "blue"]


def test_two_castles_that_both_look_blue_are_not_guessed_between():
    assert castle_colours([(0.9, 0.1, 0, 0)] * 2) == [None, None]

"""The front page."""

from flask import render_template

from scorer.notation.grids import parse_kingdom
from scorer.rules.territories import find_territories
from webapp.kingdomino.last_game import last_game
from webapp.kingdomino.sitting import likes_counting

_EXAMPLE = parse_kingdom("""
    F0 F1 F0 L0 L1
    W0 F1 C  L0 L0
    W1 F0 G0 G2 S0
    W0 W1 G0 M2 S1
""")


def show() -> str:
    labelled = find_territories(_EXAMPLE)[:3]
    return render_template(
        "front.html",
        example=_EXAMPLE,
        example_territories=labelled,
        last=last_game(),
        counts_aloud=likes_counting(),
    )

"""What is in the box."""

from scorer.rules.kingdom import Square, Terrain

Domino = tuple[Square, Square]
Box = tuple[Domino, ...]

_TERRAINS = {terrain.letter: terrain for terrain in Terrain}


def parse_dominoes(listing: str) -> Box:
    """Read a list of dominoes, each written as its two squares: `W0M3`."""
    return tuple(
        (Square(_TERRAINS[word[0]], int(word[1])), Square(_TERRAINS[word[2]], int(word[3])))
        for word in listing.split()
    )


def domino_text(domino: Domino) -> str:
    return f"{domino[0]} {domino[1]}"


def designs_of(box: Box) -> dict[Domino, Domino]:
    """For each domino, either way round, the first in the box that looks like it."""
    return {way: domino for domino in reversed(box) for way in (domino, domino[::-1])}


# In the order of the numbers on their backs, 1 to 48.
BASE_BOX = parse_dominoes("""
    W0W0 W0W0 F0F0 F0F0 F0F0 F0F0 L0L0 L0L0 L0L0 G0G0 G0G0 S0S0
    W0F0 W0L0 W0G0 W0S0 F0L0 F0G0 W1F0 W1L0 W1G0 W1S0 W1M0 F1W0
    F1W0 F1W0 F1W0 F1L0 F1G0 L1W0 L1W0 L1F0 L1F0 L1F0 L1F0 W0G1
    L0G1 W0S1 G0S1 M1W0 W0G2 L0G2 W0S2 G0S2 M2W0 S0M2 S0M2 W0M3
""")

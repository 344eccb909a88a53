"""Which copies to make of a photo, and the random numbers that decide each."""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np
from numpy.random import Generator

from scorer.measure.truth import TrueKingdom, Truth


@dataclass(frozen=True)
class PhotoCopy:
    name: str
    kind: str
    jpeg: bytes
    kingdoms: tuple[TrueKingdom, ...]


@dataclass(frozen=True)
class CopyPlan:
    """The copies to make of one photo. The kinds take turns until there are enough."""

    kinds: tuple[str, ...]
    copies: int
    seed: int

    def draws(self, truth: Truth) -> Iterator[tuple[str, str, Generator]]:
        """Each copy's name, kind and random numbers. A name gives the same picture in any plan."""
        made = Counter[str]()
        for kind in islice(cycle(self.kinds), self.copies):
            made[kind] += 1
            name = f"{truth.name}#{kind}.{made[kind]}"
            yield name, kind, np.random.default_rng([self.seed, zlib.crc32(name.encode())])

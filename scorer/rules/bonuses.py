"""TEMP: the old names, until their callers use `scorer.rules.options`."""

from typing import Any

from scorer.rules import options

QUESTS = ("local_business", "four_corners", "lost_corner", "bleak_king", "megalomania")
TERRAIN_QUESTS = ("local_business", "four_corners")


class Quest:
    def __new__(cls, name: str, terrain: Any = None) -> Any:
        return cls.parse(f"{name}:{terrain or ''}")

    @staticmethod
    def parse(text: str) -> Any:
        return options.Options.of(quests=[text]).quests[0]

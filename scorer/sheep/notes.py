"""What to point out in a field of La Guerre des Moutons, beyond its score."""

from dataclasses import dataclass
from enum import StrEnum

from scorer.common.messages import Message
from scorer.rules.kingdom import Position, sides
from scorer.rules.regions import connected_regions
from scorer.sheep.notation import name_place
from scorer.sheep.rules import FOREST, VILLAGE, Field, Patch, find_areas, places_of

CARDS = 77
_WOLVES = _HUNTERS = 4


class NoteCode(StrEnum):
    WOLF_WITH_HUNTER = "wolf_with_hunter"
    DISCONNECTED = "disconnected"
    NO_VILLAGE = "no_village"
    TOO_MANY_CARDS = "too_many_cards"
    TOO_MANY_WOLVES = "too_many_wolves"
    TOO_MANY_HUNTERS = "too_many_hunters"


_MESSAGES = {
    NoteCode.WOLF_WITH_HUNTER: Message(
        "The wolf at {place} shares its forest with a hunter. That happens when two forests "
        "merge, and the wolf stays a threat until a hunter covers it."
    ),
    NoteCode.DISCONNECTED: Message("The card at {place} is not joined to the rest of the field."),
    NoteCode.NO_VILLAGE: Message("The field has no village."),
    NoteCode.TOO_MANY_CARDS: Message("The field has more than the box's {most} cards.", most=CARDS),
    NoteCode.TOO_MANY_WOLVES: Message(
        "The field has more than the box's {most} wolves.", most=_WOLVES
    ),
    NoteCode.TOO_MANY_HUNTERS: Message(
        "The field has more than the box's {most} hunters.", most=_HUNTERS
    ),
}


@dataclass(frozen=True)
class Note:
    code: NoteCode
    place: Position | None = None

    @property
    def is_fault(self) -> bool:
        """Whether this note shows that the field breaks a rule."""
        return self.code is not NoteCode.WOLF_WITH_HUNTER

    @property
    def message(self) -> Message:
        message = _MESSAGES[self.code]
        return message.filled(place=name_place(self.place)) if self.place else message


def check_field(field: Field) -> list[Note]:
    notes = [
        Note(NoteCode.WOLF_WITH_HUNTER, wolf)
        for forest in find_areas(field, [FOREST])
        if places_of("hunter", forest)
        for wolf in places_of("wolf", forest)
    ][:_WOLVES]
    parts = sorted(connected_regions(field, sides), key=len, reverse=True)
    notes += [Note(NoteCode.DISCONNECTED, part[0]) for part in parts[1:2]]
    patches = [Patch(place, region) for place, card in field.items() for region in card]
    broken = {
        NoteCode.NO_VILLAGE: all(patch.region.kind != VILLAGE for patch in patches),
        NoteCode.TOO_MANY_CARDS: len(field) > CARDS,
        NoteCode.TOO_MANY_WOLVES: len(places_of("wolf", patches)) > _WOLVES,
        NoteCode.TOO_MANY_HUNTERS: len(places_of("hunter", patches)) > _HUNTERS,
    }
    return notes + [Note(code) for code, is_broken in broken.items() if is_broken]

from enum import IntEnum
class Owner(IntEnum):
    NOBODY = 0
    THIS_GROUP = 1
    ANOTHER = 2
class GroupKind(IntEnum):
    KINGDOM = 0
    PART = 1
    SPARE = 2
    NO_TILES = 3
OWNER_OUTPUTS, HIDDEN_OUTPUTS, GROUP_OUTPUTS = slice(0, 3), slice(3, 5), slice(5, 9)
SURVEY_OUTPUTS = 9

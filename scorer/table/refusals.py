"""The ways in which something that a player asks for is not done."""


class Refused(Exception):
    """It cannot be done. The argument is a `Message` that says why."""


class Reserved(Refused):
    """It is for a tournament's organiser to do."""


class Stale(Exception):
    """What it refers to has changed or gone."""


class Malformed(ValueError):
    """It holds a value that was never on offer."""

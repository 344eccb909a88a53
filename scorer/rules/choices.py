"""The rule options, declared once for the library, every command and the HTTP API."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypedDict, Unpack, get_type_hints

from scorer.rules.options import Options
from scorer.rules.rulesets import EVERY_RULESET


@dataclass(frozen=True)
class RuleOption:
    name: str
    """The HTTP field, and with hyphens the flag."""
    help: str
    metavar: str | None = None
    """How the help shows its value. A switch has none."""
    repeats: bool = False

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return self.metavar is None


class RuleKeywords(TypedDict, total=False):
    """The keywords with which the library's functions choose the rules."""

    rules: Annotated[
        str | None,
        RuleOption(
            "rules",
            "The game. By default its terrains and pieces tell which.",
            "|".join(EVERY_RULESET),
        ),
    ]
    size: Annotated[
        int | str | None,
        RuleOption("size", "5, or 7 for the Mighty Duel. By default it is inferred.", "5|7"),
    ]
    middle_kingdom: Annotated[
        bool, RuleOption("middle_kingdom", "10 points for a castle in the centre.")
    ]
    harmony: Annotated[bool, RuleOption("harmony", "5 points for a full kingdom.")]
    giants: Annotated[
        bool, RuleOption("giants", "Count the dominoes of Age of Giants as in the box.")
    ]
    quests: Annotated[
        Iterable[str],
        RuleOption(
            "quest",
            "A quest of Age of Giants: local-business:TERRAIN, four-corners:TERRAIN, "
            "lost-corner, bleak-king or megalomania. Repeat it for each.",
            "NAME[:TERRAIN]",
            repeats=True,
        ),
    ]


RULE_OPTIONS: dict[str, RuleOption] = {
    keyword: hint.__metadata__[0]
    for keyword, hint in get_type_hints(RuleKeywords, include_extras=True).items()
}
"""Each option, by its keyword."""


def chosen_options(**keywords: Unpack[RuleKeywords]) -> Options:
    """Build the options that a user chose. Raises `OptionError` for a wrong value."""
    for unknown in keywords.keys() - RULE_OPTIONS.keys():
        raise TypeError(
            f"Unexpected keyword {unknown!r}. The rules take {', '.join(RULE_OPTIONS)}."
        )
    return Options.of(**keywords)


def flags_for(options: Options) -> list[str]:
    """The command line's flags that choose these options.

    >>> flags_for(Options.of(size=7, harmony=True, quests=["lost-corner"]))
    ['--size 7', '--harmony', '--quest lost-corner']
    """
    values = options.to_dict()
    return [
        option.flag if option.is_switch else f"{option.flag} {value}".replace("_", "-")
        for keyword, option in RULE_OPTIONS.items()
        for value in (values[keyword] if option.repeats else [values[keyword]])
        if value
    ]

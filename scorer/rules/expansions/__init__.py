"""The expansions. Each is one `Expansion` in a file of its own, listed here."""

from scorer.rules.expansions.giants import GIANTS

EXPANSIONS = (GIANTS,)

MARKS = {mark.name: mark for expansion in EXPANSIONS for mark in expansion.marks}

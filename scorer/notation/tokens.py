"""What one token of a typed grid is, or looks like."""

import re

from scorer.rules.rulesets import EVERY_RULEBOOK, MARKS, TERRAINS

_FACES = {half for book in EVERY_RULEBOOK for domino in book.box for half in domino}
_CROWNED = "[" + "".join({one.terrain.letter for one in _FACES if one.terrain and one.crowns}) + "]"
# A terrain without crowns takes no digit but 0, so that a title such as T1 stays a title.
_TERRAIN = f"(?:{_CROWNED}|[{''.join(TERRAINS)}](?![1-9]))"
_LETTERS = "[" + "".join(mark.letter for mark in MARKS.values()).upper() + "]*"

SQUARE = re.compile(
    rf"(?:C|(?P<terrain>{_TERRAIN})(?P<crowns>[0-9]?)(?P<letters>{_LETTERS})"
    rf"(?:@(?P<layer>[1-9][0-9]?)(?P<late_letters>{_LETTERS}))?)(?P<marks>(?:\+[^+]+)*)"
)
"""Matches a square that is written in upper case."""
EMPTY = re.compile(r"[.·]|[-_\u2010-\u2014\u2212]{1,2}")

# Slips such as WO, W12, W0F1 or 1W.
_NEARLY_SQUARE = re.compile(
    rf"({_CROWNED}[0-9OI]|{_TERRAIN}0)G*([@+].*)?|({_TERRAIN}[0-9]+G*|[C.])+|[0-9]{_CROWNED}",
    re.IGNORECASE,
)
_SPELLED = re.compile(r"([^\W\d_]+)\W?([0-3]?)\W?")
_WORDS = {
    word: letter
    for letter, words in {
        "W": "wheat field fields corn blé ble champ champs grano campo",
        "F": "forest forests wood woods forêt foret foresta bosco",
        "L": "lake lakes water sea lac eau mer lago acqua mare",
        "G": "grassland grasslands grass meadow pasture prairie pré prateria prato pascolo",
        "S": "swamp swamps marsh marais marécage palude",
        "M": "mine mines miniera",
        "T": "town towns ville villes città citta",
        "D": "desert désert deserto",
        "J": "jungle giungla",
        "Q": "quarry carrière cava",
        "V": "volcano volcan vulcano",
        "C": "castle château chateau castello hut hutte capanna",
        ".": "empty hole vide vuoto",
    }.items()
    for word in words.split()
}


def is_square(token: str) -> bool:
    return bool(SQUARE.fullmatch(token.upper()))


def is_empty(token: str) -> bool:
    return not token or bool(EMPTY.fullmatch(token))


def looks_like_square(token: str) -> bool:
    return is_square(token) or bool(_NEARLY_SQUARE.fullmatch(token))


def is_surely_square(token: str) -> bool:
    """Whether it can only be meant as a square. `S` or `Go` may be part of a sentence."""
    return looks_like_square(token) and bool(re.search(r"\d|\+", token))


def is_word(token: str) -> bool:
    """Whether it has three letters in a row, which no slip of a square has."""
    return not looks_like_square(token) and bool(re.search(r"[^\W\d_]{3}", token))


def spelled_out(token: str) -> str | None:
    """The notation for a square that is written as a word, in English, French or Italian.

    >>> spelled_out("Forest(1)"), spelled_out("château"), spelled_out("Friday")
    ('F1', 'C', None)
    """
    match = _SPELLED.fullmatch(token.lower())
    if not match or not (letter := _WORDS.get(match[1])):
        return None
    return letter if letter in "C." else letter + (match[2] or "0")

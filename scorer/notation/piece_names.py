"""Recognises a title or a remark that names a piece, in any of the product's languages."""

import re
import unicodedata
from functools import cache

from scorer.rules.rulesets import CASTLE_MARKS

# The marks in French and Italian. The phone has no catalogues to look them up in.
_HELD = """
    cavaliere, chevalier, monete, pieces, regina, reine, torre, totem del fungo, totem del mammut,
    totem del pesce, totem della selce, totem du champignon, totem du mammouth, totem du poisson,
    totem du silex, tour
"""
_LAID = """
    2 corone di gemma, 2 couronnes de gemme, 3 corone di gemma, 3 couronnes de gemme,
    bambina pescatrice, batiment, bergere, boscaiolo, boulangerie, bucheron, cacciatore,
    camp d entrainement, campo di addestramento, capitaine, capitano, cassaforte, castello errante,
    castello fortificato, chaman, chasseur, chateau ambulant, chateau fort, chiesa, coffre fort,
    contadino, corona di gemma, couronne de gemme, crane, cueilleuse, dame du feu, ecole de magie,
    edificio, eglise, enfant qui peche, epeiste, fermier, fonderia, fonderie, geant, gigante,
    grand batiment, grande taverna, grande taverne, guerrier balourd, guerriera amazzone,
    guerriere amazone, guerriero goffo, marchand, mercante, panetteria, pastorella, pecheur,
    peintre, pescatore, pescheria, petit guerrier, petite taverne, piccola taverna,
    piccolo guerriero, pittore, poissonnerie, raccoglitrice, re, regina, reine, ressource, risorsa,
    roi, sciamano, scierie, sculptrice, scultrice, scuola di magia, segheria, signora del fuoco,
    soldat a la hache, soldato con ascia, spadaccino, statua, statue, teschio, tessitore, tisserand,
    torre della regina, torre di guardia, tour de garde, tour de la reine
"""
# Words for pieces that are shorter than any mark's label.
_SHORT_NAMES = (
    "gem gemme gemma jeton gettone segnalino archer arciere coin piece moneta money totem"
)
_CROWNS = "crowns?|couronnes?|coron[ae]|fires?|feux?|fuoc(?:o|hi)"
_HAS = "with|has|have|holds|avec|ai|con|ha|ho"
_COUNT = "[0-9]+|one|two|three|deux|trois|due|tre"
_LEADING = f"{_HAS}|{_COUNT}|under|and|plus|an?|the|sous|et|une?|le|la|les|des|sotto|e|piu|un[ao]"
_LEADING += "|il|lo|i|x"
_LONGEST = 300
_NUMBERED = re.compile(
    r"\b(?:round|table|game|manche|partie|ronde|tour|turno|tavolo|partita) [0-9]+|[0-9] e tour\b"
)


def names_pieces(words: list[str]) -> bool:
    """Whether a remark says what lies on a square, so that it would change the score.

    >>> names_pieces(["avec", "2", "géants"]), names_pieces(["well", "played"])
    (True, False)
    """
    starts = rf"(?:(?:{_LEADING}) )*(?:{_pieces()}|{_CROWNS})\b"
    return bool(re.match(starts, _plain(" ".join(words)))) or lists_pieces(" ".join(words))


def lists_pieces(title: str) -> bool:
    """Whether a title says which pieces a player has. It may well name a king otherwise.

    >>> lists_pieces("Coins: 11"), lists_pieces("Ana has the queen"), lists_pieces("King Arthur")
    (True, True, False)
    """
    if not (words := _NUMBERED.sub("|", _plain(title)).strip("| ")):
        return False
    piece, leading = _pieces(), rf"(?:(?:{_LEADING}) ){{0,3}}"
    stated = rf"\b(?:{_HAS}|{_COUNT}) {leading}{piece}\b|\b{piece} (?:x )?[0-9]{{1,3}}\b"
    held = _pieces(held_only=True)  # Hunter or King alone is more likely a player.
    alone = rf"^{leading}{held}(?: {leading}{held})*(?: yes| oui| si| x)?$"
    return bool(re.search(f"{stated}|{alone}", words))


@cache
def _pieces(*, held_only: bool = False) -> str:
    marks = [mark for mark in CASTLE_MARKS.values() if mark.is_held or not held_only]
    names = [name for mark in marks for name in (mark.name, mark.label)] + _HELD.split(",")
    names += [] if held_only else [*_LAID.split(","), *_SHORT_NAMES.split()]
    # An Italian plural changes the last vowel, and the other languages add a letter.
    forms = (re.sub(r"(?<=...)[aeo]$", "[aeio]", _plain(name)) for name in names)
    return f"(?:{'|'.join(dict.fromkeys(filter(None, forms)))})[sx]?"


def _plain(text: str) -> str:
    """The words and numbers at a text's start, in lower case and without accents."""
    letters = unicodedata.normalize("NFD", text[:_LONGEST].lower())
    return " ".join(re.findall(r"[^\W\d_]+|[0-9]+", re.sub("[\u0300-\u036f]", "", letters)))

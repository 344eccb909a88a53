"""What one cell of a list of players is: a name, a heading, a title, or something beside a name."""

import re
import unicodedata

LONGEST_CELL = 200
"""No name or heading is longer, so longer text is never looked into."""

# Word's bullets arrive as characters of the private use area.
_BULLET = r"[-*+>•‣⁃◦·∙▪▫■□●○◆◇►▶➢➤→✓✔✅☐☑☒–—\uf000-\uf0ff]\ufe0f?|\[[ xX]?\]"
_NUMBER = (
    r"(?:#|n[°ºo]\.? ?)[0-9]{1,4}(?!\w)(?: ?[-–—.):])?|[(\[][0-9]{1,4}[)\]]"
    r"|[0-9]{1,4}(?:[.)°º:/]+(?![0-9])|\s*[-–—](?![0-9])|\t)|(?:[0-9]\ufe0f?\u20e3)+|[🔟①-⑳]"
)
_MARK = re.compile(rf"(?:(?:{_BULLET}|(?P<number>{_NUMBER}))\s*)+", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?P<number>[0-9]{1,4}|[a-zA-Z]\)|[a-z]\.)(?:\s+|$)")
_CONTACT = re.compile(
    r"(?:[<(\[]|(?<![^\s,;]))[^\s<(\[@,;]+@[^\s,;.]+\.\w[^\s,;]*"
    r"|[<(\[]?\+?\(?[0-9](?:[ .()-]{0,2}[0-9]){6,}[>)\]]?"
)

_WHOLE_NAME = re.compile(
    r"(?:(?:what is |what s )?your |votre |ton |il tuo |full |display |players? (?:s )?"
    r"|participants? (?:s )?|attendee )*"
    r"(?:names?|noms?|nom[ei]|nominativo|players?|joueu(?:r|se)s?|giocator[ei]|participants?"
    r"|partecipant[ei]|entrants?|attendees?|inscrits?|iscritti"
    r"|nom (?:complet|du joueur|du participant|(?:et )?prenom)|prenom (?:et )?nom"
    r"|nome (?:completo|(?:del )?giocatore|(?:e )?cognome)|cognome (?:e )?nome"
    r"|first (?:and )?last name|name (?:and )?surname)"
)
_PARTS = {
    "whole": _WHOLE_NAME,
    "first": re.compile(r"first ?name|first|given name|forename|prenoms?"),
    "last": re.compile(r"last ?name|last|family name|surname|nom de famille|cognome"),
    "nickname": re.compile(r"nickname|pseudo|soprannome|username"),
    "other": re.compile(
        r"(?:adresse |indirizzo )?(?:e ?)?mail(?: address)?|courriel|n|no|nr|num|number|numero|id"
        r"|phone|telephone|telefono|club|team|equipe|squadra|timestamp|horodateur|date|table"
    ),
}
_TITLE_WORD = re.compile(
    r"\b(?:kingdomino|queendomino|tournament|tournoi|torneo|championship|championnat|campionato"
    r"|players|joueu(?:r|se)s|giocatori|participants|partecipanti|entrants|attendees|inscrits"
    r"|iscritti|inscriptions|iscrizioni|registrations?|sign ups?|roster|list[ae]|elenco"
    r"|games? night|soiree|serata|exported|generated)\b"
)
_FOOTER = re.compile(r"(?:grand )?totale?\b.*|[0-9]+ (?:players|joueurs|giocatori|participants)")
_TICK = re.compile(r"x|y|yes|no|oui|non|si|true|false|vrai|faux|vero|falso|paid|paye|pagato")


def without_mark(cell: str, bare_numbers: bool = False) -> str:
    """The cell without a list's bullet or number. `1 Ana` has one only in a numbered list.

    >>> without_mark("#1 Ana"), without_mark("50 Cent"), without_mark("2 Bo", bare_numbers=True)
    ('Ana', '50 Cent', 'Bo')
    """
    mark = _MARK.match(cell) or (bare_numbers and _BARE_NUMBER.match(cell))
    return cell[mark.end() :] if mark else cell


def number_of(cell: str) -> str | None:
    """The number or letter that the cell starts with, as an item of a list would."""
    mark = _MARK.match(cell) or _BARE_NUMBER.match(cell)
    return re.sub(r"^[nN][oOº]|\W", "", mark["number"]) if mark and mark["number"] else None


def without_contact(cell: str) -> str:
    """The cell without e-mail addresses and phone numbers, which must reach no screen.

    >>> without_contact("Ana <ana@example.org>"), without_contact("Bo - 06 12 34 56 78")
    ('Ana', 'Bo')
    """
    if len(cell) > LONGEST_CELL or not _CONTACT.search(cell):
        return cell
    return _CONTACT.sub(" ", cell).strip(' \t-–—:/,;"')


def may_be_name(cell: str) -> bool:
    """Whether it is words, rather than a number, a date or an address."""
    return any(map(str.isalpha, without_contact(without_mark(cell))))


def is_tick(cell: str) -> bool:
    return bool(_TICK.fullmatch(_plain(cell)))


def heading_of(cell: str) -> str | None:
    """What a column with this heading holds: `whole`, `first`, `last`, `nickname` or `other`.

    >>> heading_of("Prénom"), heading_of("E-mail"), heading_of("Player 1")
    ('first', 'other', None)
    """
    plain = _plain(cell)
    return next((part for part, words in _PARTS.items() if words.fullmatch(plain)), None)


def is_title(cell: str) -> bool:
    return cell.endswith(":") or bool(heading_of(cell) or _TITLE_WORD.search(_plain(cell)))


def is_footer(cell: str) -> bool:
    return bool(_FOOTER.fullmatch(_plain(cell)))


def _plain(cell: str) -> str:
    """Its words, in lower case and without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", cell[:LONGEST_CELL].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))

"""Which lines of a typed file are a grid's rows, and which of their tokens are its places.

Titles, row numbers and remarks are passed over only where they cannot be squares. Whatever might
be one stays, to be read or refused.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from string import ascii_uppercase

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.notation.piece_names import lists_pieces, names_pieces
from scorer.notation.tokens import (
    is_empty,
    is_square,
    is_surely_square,
    is_word,
    looks_like_square,
    spelled_out,
)
from scorer.notation.typed_lines import MAX_SIDE, at_line, quoted
from scorer.rules.kingdom import Terrain
from scorer.rules.rulesets import TERRAINS, play_together

_ROW_LABEL = re.compile(
    r"[\s,;]*(?:(?:row|line|ligne|riga|r) ?)?([0-9]{1,4}|[a-z])(?:\.0+|[.:)])?(?: *[,;\t]| |$)",
    re.IGNORECASE,
)
_OTHER_LETTERS = {key for key, one in TERRAINS.items() if not play_together([one, Terrain.WHEAT])}
_OWN_LETTERS = set("WFSMT")
"""The terrains that show a grid to be from the family of Kingdomino and Queendomino."""
_REMARK_SIGN = re.compile(r"(?<![^\s,;])(?:[(\[←→]|<[-=]|[-=]{1,2}>|//)")


@dataclass(frozen=True)
class TypedRow:
    number: int
    """The number of its line in the file."""
    tokens: list[str]
    """Its places, up to the last that is written out. An empty cell is an empty string."""
    cells: int
    """How many cells its commas, semicolons or tabs make; 0 when spaces separate the squares."""

    @classmethod
    def split(cls, number: int, line: str) -> "TypedRow":
        cells = [cell.strip() for cell in re.split("[,;\t]", _without_signed_remark(line))]
        count = len(cells)
        if count == 1 or any(map(_holds_several_places, cells)):
            cells, count = " ".join(cells).split(), 0
        return cls(number, _trimmed(cells), count)


def grid_rows(lines: Iterable[tuple[int, str]]) -> list[TypedRow]:
    """Find the grid's rows, leaving out titles, row labels and remarks."""
    rows: list[TypedRow] = []
    empty: list[TypedRow] = []
    for number, line in _without_row_labels(_below_titles(list(lines))):
        row = TypedRow.split(number, line)
        if row.tokens:
            rows += [*empty, row]
            empty = []
        # Between rows of cells, a line of empty cells is an empty row and not a blank line.
        elif rows and rows[-1].cells and row.cells >= len(rows[-1].tokens) and row.cells:
            empty.append(row)
        if len(rows) > MAX_SIDE:
            template = Message("A typed grid may have {most} rows; this has more.")
            raise ScorerError("too_large", template.filled(most=MAX_SIDE))
    rows = _without_worded_remarks(rows)
    if any(len(row.tokens) > MAX_SIDE for row in rows):
        template = Message("A typed grid may have {most} columns; this has more.")
        raise ScorerError("too_large", template.filled(most=MAX_SIDE))
    return rows


def is_row(line: str, *, in_kingdomino: bool = True) -> bool:
    """Whether a line is meant as squares, rightly typed or not, and so cannot be a title.

    Above Kingdomino's squares, one that only another game has is a word, as in `J Smith` or `Q1`.
    """
    strangers = [token for token in _tokens(line) if _is_square_of(token, _OTHER_LETTERS)]
    if in_kingdomino and len(strangers) == 1 and not _is_column_letters(_tokens(line)):
        line = " ".join("X" + token[1:] if token in strangers else token for token in _tokens(line))
    if _is_column_letters(_tokens(line)):
        return False
    label = _ROW_LABEL.match(line)
    has_label = label and (label[1].isdigit() or label[1] in "Aa")
    tokens = _tokens(line[label.end() :] if label and has_label else line)
    written = [token for token in tokens if not is_empty(token)]
    if not written:
        # A row of dots keeps the grid's border, but a lone dash may be anything.
        return "." in tokens or len(tokens) > 1
    counted = [token for token in tokens if token == "." or not is_empty(token)]
    return (
        is_square(written[0])
        or is_surely_square(written[0])
        or (is_empty(tokens[0]) and not any(map(is_word, written)) and _has_slip(written))
        or any(map(all, pairwise(map(is_surely_square, written))))
        or 2 * sum(map(looks_like_square, counted)) >= len(counted)
        or (len(tokens) > 1 and _is_spelled_out(written))
    )


def check_row_lengths(rows: list[TypedRow]) -> None:
    """Refuse a short row where its missing place could be anywhere.

    Spreadsheets and editors drop empty cells from a row's end, so those rows may be short.
    """
    longest = max(rows, key=lambda row: len(row.tokens))
    holes_are_written = any(token and is_empty(token) for row in rows for token in row.tokens)
    has_cells = any(row.cells for row in rows)
    for row in rows:
        length = max(len(row.tokens), row.cells)
        is_cells = has_cells and (row.cells or length == 1)
        if length < len(longest.tokens) and (holes_are_written or not is_cells):
            message = Message(
                "{row} has {length} of the {width} places that line {line} has. "
                "Write . for each empty place.",
                row=quoted(" ".join(row.tokens)),
                length=length,
                width=len(longest.tokens),
                line=longest.number,
            )
            with at_line(row.number):
                raise ScorerError("bad_grid", message)


def _tokens(line: str) -> list[str]:
    return re.sub("[,;]", " ", line).split()


def _is_square_of(token: str, letters: set[str]) -> bool:
    return token[0].upper() in letters and looks_like_square(token)


def _trimmed(tokens: list[str]) -> list[str]:
    return tokens[: max((index + 1 for index, token in enumerate(tokens) if token), default=0)]


def _holds_several_places(cell: str) -> bool:
    """Whether a cell is really a row typed with spaces, rather than one square or a remark."""
    words = cell.split()
    return len(words) > 1 and (looks_like_square(words[0]) or not any(map(is_word, words)))


def _has_slip(tokens: list[str]) -> bool:
    return any(re.fullmatch(r"[^\W\d_]\d", token) for token in tokens)


def _is_spelled_out(tokens: list[str]) -> bool:
    others = [token for token in tokens if not spelled_out(token)]
    return len(others) < len(tokens) and all(
        looks_like_square(token) or re.fullmatch(r"\W?[0-3]\W?|crowns?", token) for token in others
    )


def _is_column_letters(tokens: list[str]) -> bool:
    letters = "".join(tokens).upper()
    return len(letters) == len(tokens) > 2 and letters in ascii_uppercase


def _below_titles(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    tokens = {token for _, line in lines for token in _tokens(line)}
    own, others = (
        sum(_is_square_of(t, some) for t in tokens) for some in (_OWN_LETTERS, _OTHER_LETTERS)
    )
    for index, (_, line) in enumerate(lines):
        if is_row(line, in_kingdomino=own > 0 and own >= others):
            for number, title in lines[max(index - MAX_SIDE, 0) : index]:
                _check_title(number, title)
            return lines[index:]
    return []


def _check_title(number: int, title: str) -> None:
    if re.search(r"[^\W\d_]{2}", title) and lists_pieces(title):
        message = Message(
            "{token} would not be counted. Write each piece after its square, as in "
            "C+coins11+queen or M3g. If this is only a title, put # before it.",
            token=quoted(title.strip(" \t,;")),
        )
        with at_line(number):
            raise ScorerError("bad_grid", message)


def _without_row_labels(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Drop the row labels, if every line has one and they count: 1, 2, 3 or A, B, C."""
    labels = {n: _ROW_LABEL.match(line) for n, line in lines if line.strip(" \t,;")}
    if not _counts([label[1].upper() if label else "" for label in labels.values()]):
        return lines
    return [(n, line[label.end() :] if (label := labels.get(n)) else line) for n, line in lines]


def _counts(labels: Sequence[str]) -> bool:
    if all(label.isdigit() for label in labels):
        return {int(b) - int(a) for a, b in pairwise(labels)} in (set(), {1}, {-1})
    return len(labels) > 1 and list(labels) == list(ascii_uppercase[: len(labels)])


def _without_signed_remark(line: str) -> str:
    """Drop a remark that follows the places and starts with a bracket, an arrow or //."""
    sign = _REMARK_SIGN.search(line)
    if not sign:
        return line
    places, remark = line[: sign.start()], _tokens(line[sign.end() :])
    # Neither `W0 (mine) F1` nor `W (2 crowns)` may lose what it says.
    goes_on = re.search(r"[)\]][\s,;]*[^\s,;.!]", line[sign.end() :])
    is_remark = any(map(is_word, remark)) and not goes_on and not names_pieces(remark)
    return places if is_remark and places.strip(" \t,;") else line


def _without_worded_remarks(rows: list[TypedRow]) -> list[TypedRow]:
    """Drop words that make up a last column, or that lie beyond the end of the other rows."""
    starts = [_words_start(row) for row in rows]
    if len(rows) > 1 and len(set(starts)) == 1:
        width = starts[0]
    else:
        starts = [
            start * _stands_apart(row, start) for row, start in zip(rows, starts, strict=True)
        ]
        plain = (row for row, start in zip(rows, starts, strict=True) if not start)
        width = max((len(row.tokens) for row in plain), default=0)
    return [
        _cut(row, start, width) if 0 < width <= start else row
        for row, start in zip(rows, starts, strict=True)
    ]


def _words_start(row: TypedRow) -> int:
    """The index from which a row is only words; 0 if there is none."""
    for index, token in enumerate(row.tokens):
        if not (is_empty(token) or is_square(token) or is_surely_square(token)):
            words = _tokens(" ".join(row.tokens[index:]))
            may_be_places = re.search(r"\d|\+", words[0]) or is_surely_square(words[-1])
            is_prose = any(map(is_word, words)) and not (may_be_places or _is_spelled_out(words))
            return index if is_prose and not names_pieces(words) else 0
    return 0


def _stands_apart(row: TypedRow, start: int) -> bool:
    """Whether the words are clearly no square. In a row of cells, a lone next word may be one."""
    return not row.cells or " " in " ".join(row.tokens[start:]) or not row.tokens[start - 1]


def _cut(row: TypedRow, start: int, width: int) -> TypedRow:
    tokens = row.tokens[:start]
    while len(tokens) > width and is_empty(tokens[-1]):  # A dash may lead into the remark.
        tokens.pop()
    return replace(row, tokens=_trimmed(tokens), cells=row.cells and start)

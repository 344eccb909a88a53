"""Reading typed kingdoms, as people really write and save them. `Kingdom.lines` writes them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorer.errors import ScorerError
from scorer.rules.kingdom import CASTLE, Kingdom, Square, Terrain

MAX_BYTES = 1_000_000
MAX_SIDE = 200
MAX_CROWNS = 3

_TERRAINS = {terrain.letter: terrain for terrain in Terrain}
_SQUARE = re.compile(r"([WFLGSM])([0-9]?)(G*)(?:@([1-9][0-9]?))?(G*)")
# A slip such as WO, W12 or W0F1 must not help its row to pass for a title.
_NEARLY_SQUARE = re.compile(r"[WFLGSM][0-9OI]G*(@.*)?|([WFLGSM][0-9]+G*|[C.])+|[0-9][WFLGSM]")
_SPREADSHEET_ERROR = re.compile(r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!)")
# Byte order marks, zero-width spaces, the DOS end of file, and a spreadsheet's quotes.
_NOISE = re.compile('[\ufeff\u200b\x1a"]')


def parse_square(token: str) -> Square | None:
    """One square, or `None` for an empty place.

    >>> str(parse_square("m3g"))
    'M3g'
    """
    word = token.upper()
    if word in ("", "."):
        return None
    if word == "C":
        return CASTLE
    match = _SQUARE.fullmatch(word)
    if not match:
        raise ScorerError(
            "bad_grid",
            f"{quoted(token)} is not a square. Write W, F, L, G, S or M and then the crowns, "
            "C for the castle, or . for an empty place.",
        )
    letter, crowns, giants, layer, late_giants = match.groups()
    if int(crowns or 0) > MAX_CROWNS:
        raise ScorerError(
            "bad_grid", f"{quoted(token)} has {crowns} crowns, but a square has 0 to {MAX_CROWNS}."
        )
    return Square(_TERRAINS[letter], int(crowns or 0), len(giants + late_giants), int(layer or 1))


def parse_kingdom(text: str) -> Kingdom:
    r"""The bounding box of a typed kingdom. It need not obey the rules.

    >>> parse_kingdom("My kingdom\nw,c\n,f1").lines()
    ['W0 C', '. F1']
    """
    return parse_grid(numbered_lines(text)).trimmed()


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of a typed file with their numbers, without comments or quotes."""
    if len(text) > MAX_BYTES:
        raise ScorerError("too_large", f"A typed file may have 1 MB; this has {len(text):,} bytes.")
    for number, line in enumerate(re.split("\r\n|[\r\n\x85\u2028\u2029]", text), start=1):
        if not line:
            continue
        content, mark, comment = _NOISE.sub("", unicodedata.normalize("NFKC", line)).partition("#")
        if broken := _SPREADSHEET_ERROR.match(mark + comment):
            raise ScorerError(
                "bad_grid", f"Line {number}: {quoted(broken[0])} is a spreadsheet's error."
            )
        is_only_comment = mark and not content.strip(" \t,;")
        is_code_fence = re.fullmatch(r"\s*```\w*\s*", content)
        yield number, "" if is_only_comment or is_code_fence else content


def parse_grid(lines: Iterable[tuple[int, str]]) -> Kingdom:
    """The grid in these numbered lines, keeping any empty border at the top and the left."""
    rows = _grid_rows(lines)
    if not any(token not in ("", ".") for row in rows for token in row.tokens):
        raise ScorerError(
            "bad_grid", "No squares were found. Write one row a line, such as: W0 C F1"
        )
    width = max(len(row.tokens) for row in rows)
    if width > MAX_SIDE:
        raise _too_many("columns")
    squares = [row.squares() for row in rows]
    _check_row_lengths(rows)
    return Kingdom(tuple((*line, *[None] * (width - len(line))) for line in squares))


def quoted(token: str) -> str:
    """A user's token, short and printable, for a message."""
    return repr(token if len(token) <= 24 else token[:24] + "...")


@dataclass(frozen=True)
class _Row:
    number: int
    tokens: list[str]
    """Up to the last one that is written out. An empty cell is an empty string."""
    cells: int
    """How many cells its commas, semicolons or tabs make; 0 when spaces separate the squares."""

    @classmethod
    def split(cls, number: int, line: str) -> "_Row":
        cells = [cell.strip() for cell in re.split("[,;\t]", line)]
        count = len(cells)
        if count == 1 or any(len(cell.split()) > 1 for cell in cells):
            cells, count = re.sub("[,;]", " ", line).split(), 0
        while cells and not cells[-1]:
            cells.pop()
        return cls(number, cells, count)

    @property
    def is_title(self) -> bool:
        words = [token.upper() for token in self.tokens if token]
        squares = sum(bool(_SQUARE.fullmatch(w) or _NEARLY_SQUARE.fullmatch(w)) for w in words)
        return squares * 2 < len(words)

    def squares(self) -> list[Square | None]:
        try:
            return [parse_square(token) for token in self.tokens]
        except ScorerError as error:
            raise ScorerError("bad_grid", f"Line {self.number}: {error.message}") from None


def _too_many(what: str) -> ScorerError:
    return ScorerError("too_large", f"A typed grid may have {MAX_SIDE} {what}; this has more.")


def _grid_rows(lines: Iterable[tuple[int, str]]) -> list[_Row]:
    """The rows from the first to the last that has squares, without titles or blank lines."""
    rows: list[_Row] = []
    empty: list[_Row] = []
    for number, line in lines:
        row = _Row.split(number, line)
        if not row.tokens:
            # Between rows of cells, a line of empty cells is an empty row and not a blank line.
            if rows and rows[-1].cells and row.cells >= len(rows[-1].tokens) and row.cells:
                empty.append(row)
        elif rows or not row.is_title:
            rows += [*empty, row]
            empty = []
        if len(rows) > MAX_SIDE:
            raise _too_many("rows")
    return rows


def _check_row_lengths(rows: list[_Row]) -> None:
    """Refuse a short row where its missing place could be anywhere.

    Spreadsheets and editors drop empty cells from a row's end, so those rows may be short.
    """
    longest = max(rows, key=lambda row: len(row.tokens))
    holes_are_dots = any("." in row.tokens for row in rows)
    has_cells = any(row.cells for row in rows)
    for row in rows:
        length = max(len(row.tokens), row.cells)
        is_cells = has_cells and (row.cells or length == 1)
        if length < len(longest.tokens) and (holes_are_dots or not is_cells):
            raise ScorerError(
                "bad_grid",
                f"Line {row.number}: {quoted(' '.join(row.tokens))} has {length} of the "
                f"{len(longest.tokens)} places that line {longest.number} has. "
                "Write . for each empty place.",
            )

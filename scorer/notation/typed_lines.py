"""The lines of any game's typed file, without what editors, spreadsheets and chats add."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from scorer.common.errors import ScorerError
from scorer.common.files import MAX_TYPED_BYTES, check_length
from scorer.common.messages import Message

MAX_SIDE = 200

_SPREADSHEET_ERROR = re.compile(r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!)")
# Byte order marks, zero-width spaces, the DOS end of file, and a spreadsheet's quotes.
_NOISE = re.compile('[\ufeff\u200b\x1a"]')
_CODE_FENCE = re.compile(r"```\w*")
_RULE_CHARACTERS = frozenset("-=:+| \t")


class LineError(ScorerError):
    """An error whose message already names its line."""


def split_lines(text: str) -> list[str]:
    """Split at any system's line ends. Unlike `str.splitlines`, this counts as an editor does."""
    return re.split("\r\n|[\r\n\x85\u2028\u2029]", text)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Number the lines, drop their comments and quotes, and turn a table's bars into tabs."""
    if text:
        check_length(len(text), MAX_TYPED_BYTES, Message("A typed file"))
    table_lines = 0
    for number, line in enumerate(split_lines(text), start=1):
        table_lines = table_lines + 1 if "|" in line else 0
        if not line:
            continue
        content, mark, comment = _NOISE.sub("", _normalized(line)).partition("#")
        if broken := _SPREADSHEET_ERROR.match(mark + comment):
            with at_line(number):
                template = Message("{token} is a spreadsheet's error.")
                raise ScorerError("bad_grid", template.filled(token=quoted(broken[0])))
        is_only_comment = mark and not content.strip(" \t,;|")
        bare = content.strip()
        if is_only_comment or _CODE_FENCE.fullmatch(bare) or _is_rule(bare, table_lines):
            yield number, ""
        else:
            yield number, _table_cells(bare) if "|" in content else content


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Put this line's number on any error."""
    try:
        yield
    except ScorerError as error:
        message = Message("Line {number}: {reason}", number=number, reason=error.message)
        raise LineError(error.code, message) from None


def quoted(token: str) -> str:
    """A user's token, short and printable, for a message."""
    return repr(token if len(token) <= 24 else token[:24] + "...")


def _normalized(line: str) -> str:
    """Piece by piece, since the time to sort a run of accents grows with its length squared."""
    return re.sub(r".?[^\0-\x7f]{1,30}", lambda run: unicodedata.normalize("NFKC", run[0]), line)


def _is_rule(line: str, table_lines: int) -> bool:
    """Whether it only underlines a title or a table's row. Short dashes are empty places."""
    if not _RULE_CHARACTERS.issuperset(line):
        return False
    # In Markdown the second line of a table is its rule, however short the dashes are.
    return "---" in line or "===" in line or (table_lines == 2 and "-" in line)


def _table_cells(line: str) -> str:
    cells = line.removeprefix("|").removesuffix("|").split("|")
    return "\t".join(cell.strip(" \t*`") for cell in cells)

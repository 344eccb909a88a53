import os

import pytest

from scorer.common.errors import ScorerError
from scorer.common.files import decode_typed, read_typed

TEXT = "Zoë’s kingdom\r\nC W1\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", [TEXT, "LUCA\r\nBJÖRN\r\nCHLOÉ\r\nANDRÉ", "Éric\r\nÉmilie"])
def test_every_encoding_gives_the_same_text(encoding, text):
    assert decode_typed(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "unreadable"),
        (b"PK\x03\x04\x14\0\x06 a spreadsheet", "unreadable"),
        (TEXT.encode("utf-16")[:-1], "unreadable"),
        (TEXT.encode("utf-16-le"), "unreadable"),
        (b"C" + b" " * 1_000_000, "too_large"),
    ],
    ids=["empty", "binary", "cut", "unmarked", "large"],
)
def test_bad_files_name_their_cause(tmp_path, content, code):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(ScorerError) as caught:
        read_typed(tmp_path / "a.txt")
    assert caught.value.code == code


@pytest.mark.parametrize(
    "start",
    [
        b"PK\x03\x04\x14\0[Content_Types].xml",
        b"PK\x03\x04\x14\0mimetypeapplication/vnd.oasis.opendocument.spreadsheet",
        b"\xd0\xcf\x11\xe0\xa1\xb1",
        b"{\\rtf1 W0 C",
    ],
    ids=["xlsx", "ods", "xls", "rtf"],
)
def test_a_spreadsheets_own_format_gets_what_to_do(start):
    with pytest.raises(ScorerError, match="Save it as CSV"):
        decode_typed(start)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="This system has no named pipes.")
def test_a_named_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    with pytest.raises(ScorerError, match="not an ordinary file"):
        read_typed(tmp_path / "pipe.txt")

import io
import struct
import tracemalloc
import zipfile

import pytest

from scorer.common.errors import ScorerError
from scorer.common.zips import AnotherZip, GuardedZip


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_false_size(data):
    """The index says that the last file unpacks to 100 bytes."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", 100) + data[at + 4 :]


def test_names_are_counted_from_the_landmarks_folder():
    data = zipped({"copy\\a.json": "[1]", "copy\\photos\\b.jpg": "pixels"})
    packed = GuardedZip(io.BytesIO(data), "a.json")
    assert (packed.read_json("a.json"), packed.read("photos/b.jpg")) == ([1], b"pixels")
    with pytest.raises(ScorerError, match=r"holds no c\.jpg"):
        packed.read("c.jpg")
    with pytest.raises(AnotherZip):
        GuardedZip(io.BytesIO(data), "other.json")


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (
            lambda: with_false_size(zipped({"a.json": bytes(5_000_000)}, zipfile.ZIP_BZIP2)),
            "unreadable",
        ),
        (lambda: with_false_size(zipped({"a.json": bytes(30_000_000)})), "unreadable"),
        (lambda: zipped({"a.json": "1"})[:-9], "unreadable"),
        (lambda: zipped({"a.json": "[" * 100_000}), "unreadable"),
        (lambda: zipped({"a.json": "1", "b.jpg": bytes(9_000_000)}), "too_large"),
        (lambda: zipped({"a.json": bytes(4_000_001)}, zipfile.ZIP_STORED), "too_large"),
        (lambda: zipped({"a.json": "[" + "{}," * 30_000 + "1]"}), "too_large"),
        (lambda: zipped({"a.json": "1"} | dict.fromkeys(map(str, range(10)), "")), "too_large"),
        (lambda: zipped(dict.fromkeys(map(str, range(8_000)), "")), "too_large"),
    ],
    ids=["bzip2", "false", "cut", "deep", "growth", "large", "objects", "files", "index"],
)
def test_a_bad_zip_is_refused_in_little_memory(make, code):
    file = io.BytesIO(make())
    tracemalloc.start()
    try:
        with pytest.raises(ScorerError) as caught:
            GuardedZip(file, "a.json", most_files=10).read_json("a.json")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert caught.value.code == code
    assert peak < 1_000_000

"""The backup's format: a zip, whose checksums tell a damaged file from a whole one.

    manifest.json    {"program": "kingdomino", "version": 4, "games": [ID, ...]}
    people.json      BackedUpPeople
    games/ID.json    BackedUpGame
    photos/ID.jpg

A game's id is the permission to change it, so the ids of games are made up for the file.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import IO, Annotated
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile
from zlib import crc32

from msgspec import Meta, Raw, Struct, convert, field, json
from msgspec.structs import replace

from scorer import __version__
from scorer.common.errors import ScorerError
from scorer.common.zips import AnotherZip, GuardedZip
from scorer.table.matching import check_people
from scorer.table.people import People, Person
from scorer.table.results import PlayerResult
from webapp.storage.groups import Placing
from webapp.storage.schema import MIGRATIONS
from webapp.storage.store import NoSuchGame, Store
from webapp.storage.upgrade import OldBackup

_MANIFEST, _PEOPLE = "manifest.json", "people.json"
_PROGRAM, _VERSION = "kingdomino", len(MIGRATIONS)
ID = r"[A-Za-z0-9_-]{16,22}"
"""The form of the ids that a state holds of people and photos."""
_Id = Annotated[str, Meta(pattern=rf"^{ID}\Z")]


class NotABackup(Exception):
    """The file is something else."""


class DamagedBackup(Exception):
    """The file is cut short or changed."""


class NewerBackup(Exception):
    """The file was written by a newer release."""


class HugeBackup(Exception):
    """The file claims or holds far more than any backup of its size."""


class BackedUpGame(Struct, frozen=True):
    kind: str
    created: Annotated[datetime, Meta(tz=True)]
    state: Raw
    photos: list[_Id]
    ancestry: Annotated[str, Meta(pattern=r"\S")]
    """The marks of its states, oldest first."""
    listed: bool
    """Whether it is in its owner's past games. A tournament's tables may not be."""
    placing: Placing = field(default_factory=Placing)
    results: list[PlayerResult] = []
    seal: int = 0
    """While it is the `checksum`, a restore need not score the game again."""

    @property
    def checksum(self) -> int:
        return crc32(json.encode([__version__, self.kind, self.state, self.results]))


class BackedUpPeople(Struct, frozen=True):
    persons: list[Person]
    links: dict[str, str]


class _Chunks(list[bytes]):
    """A file that only collects what is written, so that a backup needs no room on any disk."""

    def write(self, data: bytes, /) -> int:
        self.append(bytes(data))
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def drain(self) -> bytes:
        written = b"".join(self)
        self.clear()
        return written


def write_backup(store: Store, browser: str) -> Iterator[bytes]:
    """The file, a game at a time. Undo's steps, and the photos that only they hold, stay behind."""
    listed, own = set(store.summaries.listed(browser)), store.groups.within_reach(browser)
    ids = [one for game_id in own for one in (game_id, *store.groups.tables(game_id).values())]
    aliases = {game_id: str(number) for number, game_id in enumerate(dict.fromkeys(ids))}
    chunks, written, seen = _Chunks(), [], set[str]()
    with ZipFile(chunks, "w") as archive:
        for game_id, alias in aliases.items():
            with store.held_still, suppress(NoSuchGame):  # It was deleted meanwhile.
                game, placing = store.unread(game_id), store.groups.placing(game_id)
                if game.kind not in store.forms:
                    continue  # It is damaged, and no restore would take it.
                shown = (one for one in store.photo_ids(game_id) if one in game.state)
                photos = {one: store.photo(game_id, one) for one in shown}
                seen.update(one for one in store.people.in_game(game_id) if one in game.state)
                ancestry = " ".join(store.versions.ancestry(game_id))
                placing = replace(placing, event=aliases.get(placing.event, ""))
                fields = game.created, Raw(game.state), [*photos], ancestry, game_id in listed
                entry = BackedUpGame(game.kind, *fields, placing, store.summaries.results(game_id))
                text = json.encode(replace(entry, seal=entry.checksum))
                archive.writestr(f"games/{alias}.json", text, ZIP_DEFLATED, 1)
                for photo_id, jpeg in photos.items():
                    archive.writestr(f"photos/{photo_id}.jpg", jpeg)
                written.append(alias)
            yield chunks.drain()
        people = json.encode(_flattened(store.people.of(browser, seen), seen))
        archive.writestr(_PEOPLE, people, ZIP_DEFLATED)
        manifest = {"program": _PROGRAM, "version": _VERSION, "games": written}
        archive.writestr(_MANIFEST, json.encode(manifest))
    yield chunks.drain()


def _flattened(people: People, seen: set[str]) -> BackedUpPeople:
    """These people and whom they count for, and nobody else."""
    links = {people.shared_id(one): people[one].id for one in seen & people.persons.keys()}
    kept = {*seen, *links, *links.values()}
    persons = [one for one in people.persons.values() if one.id in kept]
    return BackedUpPeople(
        [replace(one, same_as=one.same_as and people.shared_id(one.id)) for one in persons],
        {one: to for one, to in links.items() if one != to},
    )


@contextmanager
def damage_reported() -> Iterator[None]:
    """A changed byte can raise almost anything, in a check or in a game's scoring."""
    try:
        yield
    except (NotABackup, NewerBackup, HugeBackup, MemoryError):
        raise
    except AnotherZip:
        raise NotABackup from None
    except Exception as error:
        is_huge = isinstance(error, ScorerError) and error.code == "too_large"
        raise (HugeBackup if is_huge else DamagedBackup) from error


class BackupReader:
    """Gives a backup of any version in today's format. Use it inside `damage_reported`."""

    def __init__(self, file: IO[bytes]) -> None:
        if b"games/" not in file.read(100) and not is_zipfile(file):
            raise NotABackup
        self._zip = GuardedZip(file, _MANIFEST)
        manifest = self._zip.read_json(_MANIFEST)
        if manifest.get("program") != _PROGRAM:
            raise NotABackup
        if manifest["version"] > _VERSION:
            raise NewerBackup
        ids = list(dict.fromkeys(manifest["games"]))
        self._old = OldBackup(self._zip, ids) if manifest["version"] < _VERSION else None
        self.game_ids: list[str] = list(self._old.games) if self._old else ids
        self._owners: dict[str, str] = {}

    def game(self, game_id: str) -> BackedUpGame:
        text = self._old.entry(game_id) if self._old else self._zip.read(f"games/{game_id}.json")
        entry = json.decode(text, type=BackedUpGame)
        owner = (self._old and self._old.games[game_id].source) or game_id
        # One photo that many games claimed would be unpacked for each of them.
        if any(self._owners.setdefault(photo, owner) != owner for photo in entry.photos):
            raise HugeBackup
        return replace(entry, photos=list(dict.fromkeys(entry.photos)))

    def people(self) -> People:
        """Call it once every game has been read."""
        text = self._old.people() if self._old else self._zip.read(_PEOPLE)
        found = json.decode(text, type=BackedUpPeople)
        persons = {convert(one.id, _Id): one for one in found.persons}
        check_people(people := People(persons, links=found.links))
        return people

    def photo(self, photo_id: str) -> bytes:
        return self._zip.read(f"photos/{photo_id}.jpg")

"""Random evenings and tournaments, played from three browsers.

Every score is a number of its own, so each can be followed through whatever happens to its game.
For a longer search, give `EVENINGS=500` in the environment.
"""

import io
import os
import re
from collections import Counter
from contextlib import contextmanager
from functools import partial
from itertools import count, product

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from scorer.table.official import terms_of
from scorer.tournament import organising
from tests.webapp.playing import SOME_PHOTO, FakeCamera, files
from tests.webapp.readings import seen
from tests.webapp.tournament.organising import Tournament
from webapp.kingdomino.sitting import version
from webapp.tournament.running import progress

NAMES = ["Ann", "Bo", "Cy", "Jon", "John"]
COLOURS = ["blue", "pink", "green", None]
ONE_ROW = (0.2, 0.4), (0.8, 0.4), (0.8, 0.6), (0.2, 0.6)  # With bare table to grow on.
who, pick, names = st.integers(0, 2), st.integers(0, 11), st.sampled_from(NAMES)
acting = partial(rule, who=who, game=pick)


def one_of(things, index):
    things = list(things)
    return things[-1 - index % len(things)] if things else None


class Evenings(RuleBasedStateMachine):
    def __init__(self, app, camera):
        super().__init__()
        self.app, self.camera, self.store = app, camera, app.extensions["store"]
        self.cookies = [letter * 22 for letter in "abc"]
        self.clients = [app.test_client() for _ in self.cookies]
        for client, cookie in zip(self.clients, self.cookies, strict=True):
            client.set_cookie("kingdomino_browser", cookie)
        self.totals, self.letters, self.backups = count(100), product("WFLGS", repeat=3), []
        self.ever, self.keepers, self.kept_both = set(), {}, set()

    def teardown(self):
        with self.store.transaction():
            for game in self.store.all_games():
                self.store.delete(game.id)
        assert self.store._db.rows("SELECT * FROM people") == []

    # What there is.

    def games(self, kind="kingdomino"):
        games = (one for one in self.store.all_games() if one.kind == kind)
        return sorted(games, key=lambda one: one.created)

    def listed(self, who, kind="kingdomino"):
        own = self.store.summaries.listed(self.cookies[who])
        return [one for one in self.games(kind) if one.id in own]

    def reach(self, who, rivals=True):
        """The games whose links a browser has been shown."""
        cookie, groups = self.cookies[who], self.store.groups
        found = set(groups.within_reach(cookie))
        found.update(one.id for one in self.store.versions.rivals(cookie) if rivals)
        return found | {one for game in found for one in groups.tables(game).values()}

    def scores(self):
        """By game and seat: the kingdom or the bare total."""
        return {
            (game.id, seat.id): seat.board.id if seat.board.total is None else seat.board.total
            for game in self.games()
            for seat in game.state.seats
            if seat.board
        }

    def owners(self, cookie):
        """Whom each seat counts for in a browser's records or, with none, on the game's page."""
        seats = [(game.id, one) for game in self.games() for one in game.state.seats if one.person]
        people = self.store.people.of(cookie, [one.person for _, one in seats])
        own = self.store.summaries.listed(cookie)
        return {(id_, one.id): people[one.person] for id_, one in seats if id_ in own or not cookie}

    @contextmanager
    def doing(self, who, *, scores=(), seats=(), unites=False):
        """Only the `scores` and `seats` of these games may change, and only within its reach."""
        states = {game.id: game.state for game in self.store.all_games()}
        before, reach = self.scores(), self.reach(who)
        owners = {cookie: self.owners(cookie) for cookie in ("", *self.cookies)}
        yield
        after = {game.id: game.state for game in self.store.all_games()}
        assert all(after.get(one) == state for one, state in states.items() if one not in reach)
        unchanged = states.keys() - set(scores)
        assert {key: one for key, one in self.scores().items() if key[0] in unchanged} == {
            key: one for key, one in before.items() if key[0] in unchanged
        }
        for cookie, old in owners.items():
            new = self.owners(cookie)
            kept = [key for key in old if key[0] not in {*seats, *scores} and key in new]
            if not cookie:
                assert len(kept) == sum(key[0] not in {*seats, *scores} for key in old)
                others = (key for key in kept if key[0] not in reach)
                assert all(
                    new[key].name == old[key].name or self.keepers[old[key].id] == self.cookies[who]
                    for key in others
                )
            pairs = {(old[key].id, new[key].id) for key in kept}
            assert unites or len(pairs) == len(dict(pairs)) == len({now for _, now in pairs})

    def post(self, who, path, **fields):
        reply = self.clients[who].post(path, data=fields)
        assert reply.status_code in (303, 403, 404, 409, 422), path
        return reply

    def at(self, who, game, seat=0):
        game = one_of(self.listed(who), game)
        return game, game and one_of(game.state.seats, seat)

    def dynasty(self, game):
        return self.store.groups.succession(game.id).games

    def photo(self, *colours):
        """All are of one size, so that none is a later stage of another."""
        grids = ("C {}0 {}0 {}0 M1".format(*next(self.letters)) for _ in colours)
        self.camera.upcoming[:] = [
            [seen(*one, corners=ONE_ROW) for one in zip(grids, colours, strict=True)]
        ]
        return files(SOME_PHOTO)

    # An evening.

    @initialize(names=st.permutations(NAMES), with_event=st.booleans())
    def first_game(self, names, with_event):
        self.begin(0, ["blue", "pink"], names)
        self.open_link(1, 0)
        if with_event:
            self.organise(2, 4)
            self.open_link(1, 0)

    @rule(
        who=who,
        colours=st.lists(st.sampled_from(COLOURS), min_size=1, max_size=2),
        names=st.permutations(NAMES),
    )
    def begin(self, who, colours, names):
        with self.doing(who):
            link = self.post(who, "/kingdomino/photos", photo=self.photo(*colours)).location
        game = self.store.get(re.split("[/?#]", link)[2])
        assert len(game.state.boards) == len(colours)
        fields = {
            f"name-{seat.id}": name for seat, name in zip(game.state.seats, names, strict=False)
        }
        with self.doing(who, seats=[game.id]):
            self.post(who, f"/kingdomino/{game.id}/names", **fields)

    @acting()
    def open_link(self, who, game):
        hidden = {one.id for c in self.cookies for one in self.store.versions.rivals(c)}
        if game := one_of((one for one in self.games() if one.id not in hidden), game):
            with self.doing(who):
                assert self.clients[who].get(f"/g/{game.id}").status_code == 200

    @acting(colours=st.lists(st.sampled_from(COLOURS), min_size=1, max_size=2, unique=True))
    def photograph(self, who, game, colours):
        if game := self.at(who, game)[0]:
            with self.doing(who, scores=[game.id]):
                self.post(who, f"/kingdomino/{game.id}/photos", photo=self.photo(*colours))
            table = self.store.get(game.id).state
            assert {one.id for one in game.state.boards} <= {one.id for one in table.boards}
            for seat in (one for one in game.state.seats if not one.is_open):
                assert (table.seat(seat.id).person, table.board(seat.id).id) == (
                    seat.person,
                    seat.board.id,
                )

    @acting(seat=pick)
    def grow(self, who, game, seat):
        game, seat = self.at(who, game, seat)
        if seat and seat.board and seat.board.seen and seat.board.total is None:
            grid = " / ".join([*seat.board.seen.grid, "S1 S0 G1 G2 ."])
            self.camera.upcoming[:] = [[seen(grid, seat.board.seen.colour)]]
            with self.doing(who, scores=[game.id]):
                self.post(who, f"/kingdomino/{game.id}/photos", photo=files(SOME_PHOTO))
            table = self.store.get(game.id).state
            assert len(table.boards) == len(game.state.boards)
            (grown,) = {one.id for one in table.boards} - {one.id for one in game.state.boards}
            owner = table.holder(grown)
            assert seat.is_open or (owner.id, owner.person) == (seat.id, seat.person)

    @acting(state=st.sampled_from(["on", "off"]))
    def say_finished(self, who, game, state):
        if game := self.at(who, game)[0]:
            with self.doing(who):
                self.post(who, f"/kingdomino/{game.id}/finished", state=state)

    @acting(seat=pick, owner=pick)
    def say_whose(self, who, game, seat, owner):
        game, seat = self.at(who, game, seat)
        if seat and seat.is_in_doubt:
            owner = one_of(["", *(one.id for one in game.state.seats if one.is_open)], owner)
            with self.doing(who, scores=[game.id]):
                path = f"/kingdomino/{game.id}/players/{seat.id}/owner"
                self.post(who, path, board=seat.board.id, owner=owner)
            table = self.store.get(game.id).state
            assert {one.id for one in table.boards} == {one.id for one in game.state.boards}
            assert not owner or table.board(owner).id == seat.board.id

    @acting(seat=pick)
    def give_total(self, who, game, seat):
        game, seat = self.at(who, game, seat)
        if seat:
            with self.doing(who, scores=[game.id]):
                fields = {"player": seat.id, "version": version(seat), "points": next(self.totals)}
                reply = self.post(who, f"/kingdomino/{game.id}/total", **fields)
            assert (reply.status_code, self.scores()[game.id, seat.id]) == (303, fields["points"])

    @acting(seat=pick, other=pick)
    def swap(self, who, game, seat, other):
        game, seat = self.at(who, game, seat)
        if seat and (other := one_of(game.state.seats, other)) != seat:
            before = self.scores()
            with self.doing(who, scores=[game.id]):
                path = f"/kingdomino/{game.id}/players/{seat.id}/swap"
                self.post(who, path, version=version(seat), other=other.id)
            assert Counter(self.scores().values()) == Counter(before.values())
            assert not seat.board or self.scores()[game.id, other.id] == before[game.id, seat.id]

    @acting(seat=pick, name=names, meaning=st.sampled_from(["same", "other", "namesake"]))
    def name_seat(self, who, game, seat, name, meaning):
        game, seat = self.at(who, game, seat)
        if seat:
            was = self.owners("").get((game.id, seat.id))
            fields = {"was_name": was.name if was else "", "was_colour": "", "meaning": meaning}
            seats = self.dynasty(game) if meaning == "same" else [game.id]
            with self.doing(who, seats=seats, unites=meaning == "same"):
                path = f"/kingdomino/{game.id}/players/{seat.id}/name"
                reply = self.post(who, path, name=name, **fields)
            if reply.status_code == 303 and meaning != "namesake":
                # A name that was merged away gives the name of whoever it was merged into.
                person = self.store.get(game.id).state.seat(seat.id).person
                people = self.store.people.of(self.cookies[who], [person])
                assert name in (people.persons[one].name for one in people.group(person))

    @acting(seat=pick)
    def remove(self, who, game, seat):
        game, seat = self.at(who, game, seat)
        if seat:
            with self.doing(who, scores=[game.id]):
                self.post(
                    who, f"/kingdomino/{game.id}/players/{seat.id}/remove", version=version(seat)
                )
            left = {one.id for one in self.store.get(game.id).state.boards}
            assert left == {one.id for one in game.state.boards if one != seat.board}

    @acting()
    def rematch(self, who, game):
        if game := self.at(who, game)[0]:
            with self.doing(who):
                link = self.post(who, f"/kingdomino/{game.id}/rematch").location
                assert game.state.is_official or self.clients[who].get(link).status_code == 200

    @acting()
    def undo(self, who, game):
        if game := self.at(who, game)[0]:
            step = self.store.steps.next_for(game.id, self.cookies[who])
            with self.doing(who, scores=[game.id], seats=self.dynasty(game), unites=True):
                self.post(who, f"/g/{game.id}/undo", step=step.id if step else 0)
            assert {
                (key[0], one) for key, one in self.scores().items()
            } <= self.ever | self.beneath()

    def beneath(self):
        return {(game.id, board.id) for game in self.games() for board in game.state.boards}

    @acting(kind=st.sampled_from(["kingdomino", "kingdomino", "tournament"]))
    def delete(self, who, game, kind):
        if game := one_of(self.listed(who, kind), game):
            borrowed = (one for one in self.dynasty(game) if not self.store.summaries.visitors(one))
            gone = [game.id, *self.store.groups.tables(game.id).values(), *borrowed]
            with self.doing(who, scores=gone):
                self.post(who, f"/g/{game.id}/delete")

    @acting(rule=st.sampled_from(["harmony", "duel"]))
    def switch(self, who, game, rule):
        if game := self.at(who, game)[0]:
            with self.doing(who):
                self.post(who, f"/kingdomino/{game.id}/switch", rule=rule, state="on")

    @acting(mode=st.sampled_from(["origins-totem", "origins-tribe"]))
    def try_origins(self, who, game, mode):
        if game := self.at(who, game)[0]:
            with self.doing(who):
                for rules in (mode, "kingdomino"):
                    self.post(who, f"/kingdomino/{game.id}/ruleset", rules=rules)

    @acting(seat=pick)
    def try_unknown_artwork(self, who, game, seat):
        game, seat = self.at(who, game, seat)
        if seat:
            with self.doing(who):
                self.post(who, f"/kingdomino/{game.id}/trace")
                self.post(who, f"/kingdomino/{game.id}/players/{seat.id}/enter")

    # A browser's own records.

    @rule(
        who=who,
        person=pick,
        other=pick,
        name=names,
        verb=st.sampled_from(["name", "merge", "unmerge", "apart"]),
    )
    def change_person(self, who, person, other, name, verb):
        people = self.store.people.of(self.cookies[who])
        if person := one_of(people.known, person):
            others = (
                [one.id for one in people.merges(person)] if verb == "unmerge" else people.known
            )
            with self.doing(who, unites=verb in ("merge", "unmerge")):
                fields = {"name": name, "other": one_of(others, other) or ""}
                reply = self.post(who, f"/people/{person}/{verb}", **fields)
            if reply.status_code == 303:
                assert self.clients[who].get(reply.location).status_code == 200
                now = self.store.people.of(self.cookies[who])
                assert verb != "name" or now[person].name == name
                assert verb != "merge" or now[person] == now[fields["other"]]
                assert verb != "unmerge" or now[person] != now[fields["other"]]

    @rule(who=who)
    def back_up(self, who):
        data = self.clients[who].get("/backup").data
        self.backups.append((data, self.totals_by_game(self.reach(who, rivals=False))))
        games = self.store.all_games()
        with self.doing(who):
            self.restore_file(who, data)
        assert self.store.all_games() == games

    @rule(who=who, backup=pick)
    def restore(self, who, backup):
        if backup := one_of(self.backups, backup):
            had = {self.store.get(one).created for one in self.reach(who)}
            with self.doing(who, scores=self.reach(who), unites=True):
                self.restore_file(who, backup[0])
            now, games = self.totals_by_game(self.reach(who)), self.store.all_games()
            for created, (totals, event) in backup[1].items():
                # A table goes with its tournament, of which the browser may keep another version.
                assert had & {created, event} or now[created][0] == totals
            self.restore_file(who, backup[0])
            assert self.store.all_games() == games

    @rule(who=who, kept=st.sampled_from(["mine", "other", "both"]))
    def choose(self, who, kept):
        for rival in self.store.versions.rivals(self.cookies[who])[:1]:
            if kept == "both":
                self.kept_both.add(self.store.get(rival.id).created)
            with self.doing(who, scores=self.reach(who)):
                assert self.post(who, f"/restore/{rival.id}", kept=kept).status_code == 303

    def restore_file(self, who, data):
        assert self.post(who, "/restore", backup=(io.BytesIO(data), "games")).status_code == 303

    def totals_by_game(self, ids):
        """By when each was begun: its totals, and when its tournament was if that is among them."""
        store, begun = self.store, {one: self.store.get(one).created for one in ids}
        return {
            created: (
                [one.total for one in store.summaries.results(game_id)],
                begun.get(store.groups.placing(game_id).event),
            )
            for game_id, created in begun.items()
        }

    # A tournament.

    @rule(who=who, players=st.integers(3, 5))
    def organise(self, who, players):
        with self.doing(who):
            Tournament(self.clients[who], NAMES[:players], table_size=2).draw()

    def cup(self, who, game):
        cup = Tournament.__new__(Tournament)
        game = one_of(self.listed(who, "tournament"), game)
        cup.client, cup.id = self.clients[who], game and game.id
        return cup if game else None

    @acting(table=pick)
    def type_totals(self, who, game, table):
        if (cup := self.cup(who, game)) and (rounds := cup.state.rounds) and rounds[-1].tables:
            drawn = one_of(rounds[-1].tables, table)
            totals, game_id = [next(self.totals) for _ in drawn.seats], cup.game_id(0, drawn.number)
            with self.doing(who, scores=[game_id]):
                assert cup.give_totals(0, drawn.number, *totals).status_code == 303
            assert [self.scores()[game_id, seat] for seat in drawn.seats] == totals

    @acting(
        one=pick, other=pick, verb=st.sampled_from(["swap", "penalty", "move", "name"]), name=names
    )
    def change_entrant(self, who, game, one, other, verb, name):
        if (cup := self.cup(who, game)) and cup.state.rounds:
            entrant, tables = (
                one_of(cup.state.entrants, one),
                self.store.groups.tables(cup.id).values(),
            )
            place, before = (
                cup.state.rounds[-1].place_of(entrant.id),
                Counter(self.scores().values()),
            )
            with self.doing(who, scores=tables if verb == "move" else (), seats=tables):
                if verb == "name":
                    cup.post(f"players/{entrant.id}/name", was=entrant.name, name=name)
                elif verb == "move":
                    cup.seat(
                        0,
                        entrant.name,
                        verb,
                        was=place,
                        place=one_of(["1", "bye", "out", "walkover"], other),
                    )
                else:
                    other = one_of(cup.state.entrants, other).id
                    cup.seat(0, entrant.name, verb, place=place, other=other, points=7)
            assert Counter(self.scores().values()) == before

    @acting(verb=st.sampled_from(["round", "final", "undo"]))
    def draw(self, who, game, verb):
        if cup := self.cup(who, game):
            latest = [
                one
                for r in cup.state.rounds[-1:]
                for one in (cup.game_id(0, t.number) for t in r.tables)
            ]
            with self.doing(who, scores=latest if verb == "undo" else ()):
                if verb != "undo":
                    cup.draw(kind=verb, anyway="yes")
                elif cup.state.rounds:
                    cup.in_round(
                        0,
                        "undo",
                        scored=sum(bool(self.store.summaries.results(one)) for one in latest),
                    )

    # What always holds.

    @invariant()
    def nothing_counts_twice(self):
        for game in self.games():
            assert len({board.id for board in game.state.boards}) == len(game.state.boards)
        self.keepers = dict(self.store._db.rows("SELECT id, keeper FROM people"))
        self.ever |= {(key[0], one) for key, one in self.scores().items()}
        seated = Counter((game, one.id) for (game, _), one in self.owners("").items())
        assert set(seated.values()) <= {1}
        for who in range(3):
            copies = Counter(game.created for game in self.listed(who))
            assert {created for created, count in copies.items() if count > 1} <= self.kept_both

    @invariant()
    def records_add_up(self):
        for who, cookie in enumerate(self.cookies):
            owners, expected = self.owners(cookie), Counter()
            for game in self.listed(who):
                for one in self.store.summaries.results(game.id):
                    if one.final and one.person:
                        expected[owners[game.id, one.player_id].id, "games"] += 1
                        expected[owners[game.id, one.player_id].id, "wins"] += one.rank == 1
            found = Counter()
            for one in self.store.records(cookie).table():
                found.update(
                    {(one.person.id, "games"): one.games, (one.person.id, "wins"): one.wins}
                )
            assert +found == +expected

    @invariant()
    def a_tournament_owns_its_tables(self):
        owned = set()
        for event in self.games("tournament"):
            tables = self.store.groups.tables(event.id)
            assert {
                slot: terms_of(self.store.get(one).state) for slot, one in tables.items()
            } == event.state.terms
            owned.update(tables.values())
            with self.app.app_context():
                lines = {one.player: one.rounds for one in progress(event).standings}
            for number, drawn in enumerate(event.state.rounds):
                for table in drawn.tables:
                    seats = [
                        self.store.get(tables[drawn.slot(table)]).state.seat(one)
                        for one in table.seats
                    ]
                    if all(
                        seat.board and seat.board.total and not seat.is_in_doubt for seat in seats
                    ):
                        counted = [lines[event.state.names[seat.person]][number] for seat in seats]
                        assert counted == [
                            seat.board.total - drawn.penalties.get(seat.person, 0) for seat in seats
                        ]
        assert owned == {game.id for game in self.games() if game.state.is_official}


@pytest.mark.slow
def test_no_score_is_lost_doubled_or_moved_and_nobody_changes_what_is_not_theirs(app, monkeypatch):
    for name in ("draw_round", "draw_final"):
        draw = getattr(organising, name)
        monkeypatch.setattr(
            organising, name, lambda *a, draw=draw, **k: draw(*a, **k | {"seed": 1})
        )
    app.extensions["store"]._db.rows("PRAGMA synchronous = OFF")
    camera = FakeCamera(monkeypatch)
    run_state_machine_as_test(
        lambda: Evenings(app, camera),
        settings=settings(
            max_examples=int(os.environ.get("EVENINGS", 12)),
            stateful_step_count=30,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )

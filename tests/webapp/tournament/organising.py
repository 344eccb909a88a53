"""Running a tournament through the app's forms."""

import csv
import re

from tests.webapp.playing import text_of


class Tournament:
    """Rounds and tables are given by number, from 1, and players by name."""

    def __init__(self, client, names, **settings):
        self.client = client
        client.get("/tournament")
        form = {"title": "Spring Cup", "rank_by": "points", "table_size": 4, "rules": "kingdomino"}
        answer = client.post("/tournament/new", data=form | {"names": "\n".join(names)} | settings)
        self.id = re.split("[/?#]", answer.location)[2]
        self.text()  # As a browser does, which puts it among its past games.

    @property
    def store(self):
        return self.client.application.extensions["store"]

    @property
    def state(self):
        return self.store.get(self.id).state

    @property
    def screen(self):
        return f"/tournament/screen/{self.store.groups.screen_of(self.id)}"

    def id_of(self, name):
        return next(one.id for one in self.state.entrants if one.name == name)

    def game_id(self, round, table):
        drawn = self.state.rounds[round - 1]
        return self.store.groups.tables(self.id)[drawn.slot(drawn.table(table))]

    def game(self, round, table):
        return self.store.get(self.game_id(round, table)).state

    def seated(self, round, table):
        """The names at a table, as its own game has them."""
        return [self.state.names.get(one.person) for one in self.game(round, table).seats]

    def tables(self, round):
        drawn = self.state.rounds[round - 1].tables
        return [[self.state.names[one] for one in table.players] for table in drawn]

    def text(self, **query):
        answer = self.client.get(f"/g/{self.id}", query_string=query)
        assert answer.status_code == 200
        return text_of(answer)

    def post(self, path, **fields):
        return self.client.post(f"/tournament/{self.id}/{path}", data=fields)

    def in_round(self, round, path, **fields):
        return self.post(f"rounds/{self.state.rounds[round - 1].id}/{path}", **fields)

    def seat(self, round, name, action, **fields):
        return self.in_round(round, f"seats/{self.id_of(name)}/{action}", **fields)

    def draw(self, **fields):
        return self.post("rounds", **{"number": len(self.state.rounds) + 1} | fields)

    def give_totals(self, round, table, *totals, was=""):
        ids = self.state.rounds[round - 1].table(table).players
        fields = {f"total_{one}": total for one, total in zip(ids, totals, strict=True)}
        fields |= {f"was_{one}": was for one in ids}
        return self.in_round(round, f"tables/{table}/totals", players=" ".join(ids), **fields)

    def standings(self):
        """The CSV's rows, by player and best first."""
        text = self.client.get(f"/tournament/{self.id}/standings.csv").data.decode("utf-8-sig")
        return {row["player"]: row for row in csv.DictReader(text.splitlines())}

    def column(self, name):
        return {player: row[name] for player, row in self.standings().items()}

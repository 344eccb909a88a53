import random
from contextlib import closing
from statistics import fmean

from webapp.storage.store import Store
from webapp.storage.summaries import PlayerResult


def test_the_records_always_equal_a_fresh_count(tmp_path):
    chance = random.Random(1)

    def new_lines():
        names, final = (
            chance.sample(["Ann", "Bo", "Cy"], chance.randint(0, 3)),
            chance.random() < 0.7,
        )
        return [
            [name, chance.randrange(50), chance.choice([1, 2]), "", final, True, name]
            for name in names
        ]

    games, visits = {}, set()
    with closing(Store(tmp_path, lambda g: [PlayerResult(*x) for x in g.state["lines"]])) as store:
        for _ in range(150):
            action, game_id = chance.randrange(6), chance.choice([*games, ""])
            if not game_id or action == 0:
                lines = new_lines()
                games[store.create("kind", {"lines": lines}).id] = lines
            elif action == 1:
                store.delete(game_id)
                del games[game_id]
            elif action == 2:
                with store.editing(game_id) as game:
                    game.state["lines"] = games[game_id] = new_lines()
            else:
                visits.add(visit := (chance.choice("ab"), game_id))
                store.note_visit(*visit)
            seen = [line for id_ in games if ("a", id_) in visits for line in games[id_]]
            counted = {n: [line for line in seen if line[0] == n and line[4]] for n, *_ in seen}
            records = store.records.table("a")
            assert {one.player: (one.games, one.wins, one.average) for one in records} == {
                name: (len(own), sum(x[2] == 1 for x in own), fmean(x[1] for x in own))
                for name, own in counted.items()
                if own
            }
            assert {one.name for one in store.records.people("a")} == set(counted)
            best = max((line[1] for line in seen if line[4]), default=None)
            assert store.summaries.best("a", "kind") == best

import pytest

from tests.webapp.playing import text_of
from webapp.sheep import stored


class Sheep:
    def __init__(self, client, store, action, **form):
        self.client, self.store = client, store
        self.id = client.post(f"/sheep/{action}", data=form).location.rpartition("/")[2]

    def post(self, action, **form):
        return self.client.post(f"/sheep/{self.id}/{action}", data=form)

    def lay(self, col, row, card, was=""):
        return self.post("card", col=col, row=row, card=card, was=was).status_code

    def seat(self, *players, **bonuses):
        form = {f"bonus-{colour}": points for colour, points in bonuses.items()}
        return self.post("shepherds", players=list(players), was=stored.seating(self.state), **form)

    def page(self, **query):
        response = self.client.get(f"/g/{self.id}", query_string=query)
        assert response.status_code == 200
        return text_of(response)

    @property
    def state(self):
        return self.store.get(self.id).state


@pytest.fixture
def pasted(client, store, samples):
    return Sheep(client, store, "field", text=(samples / "sheep/field.txt").read_text())


@pytest.fixture
def laying(client, store):
    return Sheep(client, store, "field")


@pytest.fixture
def tally(client, store):
    return Sheep(client, store, "tally")


def test_a_pasted_field_names_the_winner_and_explains_each_enclosure(pasted, client):
    page = pasted.page()
    assert "Blue wins Tied on 5; enclosure number 2 by size decides, 2 to 0." in page
    assert "Pink, 6 sheep (2 1) Lost to the wolf at (3 2)" in page
    assert "Yellow, 3 sheep (0 1) Open at card (0 1)" in page
    assert "sheep,Blue,1,5,5 / 2," in client.get("/history.csv").text.replace('"', "")


def test_shepherds_and_bonuses_change_the_ranking(pasted):
    pasted.seat("pink", "yellow", yellow=2)
    assert "Yellow wins On points, 6 to 5." in pasted.page()
    assert "Blue" not in pasted.page()
    assert pasted.post("shepherds", was="something older").status_code == 409
    assert pasted.seat(blue="six").status_code == 422
    assert pasted.state["bonuses"] == {"yellow": 2}


def test_cards_are_laid_changed_and_removed(laying):
    assert laying.lay(1, 0, "village:NW blue:E:2 forest:S") == 303
    assert "West Blue, to match its neighbour" in laying.page(col=2, row=0)
    laying.lay(2, 0, "village:NES blue:W:3")
    assert "Blue Enclosures: 5 5" in laying.page()
    laying.lay(1, 0, "village:NW blue:E:2 forest:S:wolf", was="village:NW blue:E:2 forest:S")
    assert "Lost to the wolf at (1 0)" in laying.page()
    laying.lay(1, 0, "", was="village:NW blue:E:2 forest:S:wolf")
    assert "is not joined to the rest of the field." in laying.page()


def test_a_field_can_be_emptied_and_begun_again(laying):
    laying.lay(0, 0, "", was="village:NESW")
    assert "Lay the card" in laying.page(col=0, row=0)
    assert laying.lay(0, 0, "forest:NESW") == 303


def test_two_phones_lay_cards_side_by_side_but_never_over_each_other(laying):
    assert laying.lay(1, 0, "village:NEW blue:S") == laying.lay(0, 1, "village:NESW") == 303
    before = laying.state
    assert laying.lay(1, 0, "village:NESW") == 409
    assert laying.lay(1, 1, "village:NESW") == 409
    assert laying.lay(9, 9, "village:NESW") == 409
    assert laying.post("typed", text="0 0 forest:NESW", was="older").status_code == 409
    assert laying.state == before


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("0 0 village:NESW\n1 0 <b>:NESW", 422, "Line 2: '<b>:NESW' is not a region"),
        ("", 422, "No cards were found"),
        ("".join(f"{n % 20} {n // 20} village:NESW\n" for n in range(201)), 413, "200 cards"),
    ],
    ids=["mistyped", "empty", "too many"],
)
def test_a_bad_file_is_refused_with_its_cause(client, store, text, status, words):
    response = client.post("/sheep/field", data={"text": text})
    assert (response.status_code, store.all_games()) == (status, [])
    assert words in text_of(response)


def test_a_quick_tally_ranks_with_wolves_and_the_tiebreak(tally):
    for colour, sheep in (("blue", 7), ("black", 7), ("black", 1)):
        tally.post("tally", colour=colour, sheep=sheep)
    tally.post("tally", colour="blue", sheep=12, wolf="on")
    assert "Black wins Tied on 7; enclosure number 2 by size decides, 1 to 0." in tally.page()
    tally.post("tally", remove=tally.state["tally"][2]["id"])
    assert "Blue and Black share the win" in tally.page()


@pytest.mark.parametrize(
    ("action", "form", "status"),
    [
        ("tally", {"colour": "green", "sheep": 1}, 400),
        ("tally", {"colour": "blue", "sheep": -1}, 422),
        ("tally", {"colour": "blue", "sheep": "1.5"}, 422),
        ("card", {"row": 0, "col": 0, "card": "village:NESW", "was": ""}, 400),
    ],
)
def test_a_bad_tally_is_refused(tally, action, form, status):
    assert (tally.post(action, **form).status_code, tally.state["tally"]) == (status, [])


def test_nobody_wins_while_nothing_counts(tally, client):
    tally.seat("blue", "pink")
    tally.post("tally", colour="blue", sheep=12, wolf="on")
    assert "No winner yet Nobody has closed a safe enclosure." in tally.page()
    assert 'class="winner"' not in client.get("/history").text
    tally.post("tally", colour="pink", sheep=1)
    assert "Pink wins" in tally.page()
    assert 'class="winner"' in client.get("/history").text


def test_a_tie_below_the_winner_is_explained_too(tally):
    for colour, sheep in (("blue", 9), ("pink", 4), ("pink", 2), ("yellow", 4), ("black", 4)):
        tally.post("tally", colour=colour, sheep=sheep)
    page = tally.page()
    assert "Yellow Enclosures: 4 Tied on 4; enclosure number 2 by size decides, 2 to 0." in page
    assert "Black Enclosures: 4 Tied on 4, and on every other enclosure." in page


def test_text_saved_unchanged_leaves_another_phones_card(laying):
    seen = laying.state["cards"]
    laying.lay(1, 0, "village:NESW")
    laid = laying.state
    assert laying.post("typed", text=seen, was=stored.fingerprint(seen)).status_code == 303
    assert laying.state == laid


def test_a_draft_is_not_shown_over_a_card_laid_since(laying):
    draft = {"col": 1, "row": 0, "was": "", "card": "village:NSW blue:E"}
    assert "Lay the card" in laying.page(**draft)
    laying.lay(1, 0, "village:NESW")
    assert "Lay the card" not in laying.page(**draft)


def test_undo_brings_back_a_removed_enclosure_and_a_removed_card(tally, laying, client):
    tally.post("tally", colour="blue", sheep=7)
    before = tally.state, laying.state
    tally.post("tally", remove=tally.state["tally"][0]["id"])
    laying.lay(0, 0, "", was="village:NESW")
    assert (tally.state["tally"], laying.state["cards"]) == ([], "")
    for game in (tally, laying):
        client.post(f"/g/{game.id}/undo")
    assert (tally.state, laying.state) == before


def test_an_enclosure_can_be_changed_but_not_over_another_phones_change(client, store):
    game = Sheep(client, store, "tally")
    game.post("tally", colour="blue", sheep=3)
    (entry,) = game.state["tally"]
    assert "Change the enclosure" in game.page(sheet="enclosure", enclosure=entry["id"])
    form = {"colour": "black", "sheep": 8, "was": stored.as_seen(entry)}
    assert [game.post(f"tally/{entry['id']}", **form).status_code for _ in range(2)] == [303, 409]
    assert game.state["tally"] == [entry | {"colour": "black", "sheep": 8}]


def test_no_colour_is_chosen_for_the_player(client, store):
    game = Sheep(client, store, "tally")
    assert "checked" not in client.get(f"/g/{game.id}").text.partition('id="adding"')[2]


def test_a_bonus_for_a_colour_that_is_not_in_play_is_refused(client, store):
    refused = Sheep(client, store, "tally").seat("blue", black=6)
    assert "Black has a bonus, but is not ticked" in text_of(refused)

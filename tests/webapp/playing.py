"""Playing Kingdomino through the app's forms, with a camera that sees what it is told to."""

import html
import io
import re

from PIL import Image

from scorer.common.errors import ScorerError
from scorer.game.found import Found
from scorer.table.settings import say_finished
from scorer.vision.reading import LeftOut
from scorer.vision.review import settle
from tests.photo_forms import saved
from tests.webapp.readings import at_face_value
from webapp.kingdomino.sitting import version
from webapp.kingdomino.views import corners
from webapp.kingdomino.views import kingdoms as views
from webapp.kingdomino.views.kingdoms import take_in

SOME_PHOTO = saved(Image.new("RGB", (400, 300), "tan"))


def text_of(response):
    """What a reader sees, as one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def files(*photos):
    return [(io.BytesIO(photo), f"photo-{n}.jpg") for n, photo in enumerate(photos, 1)]


def restore(client, backup):
    client.get("/history")
    form = {"backup": (io.BytesIO(backup), "games.backup")}
    return client.post("/restore", data=form, follow_redirects=True)


class FakeCamera:
    """Stands in for the networks. `upcoming` holds the kingdoms of each photo to come.

    So that a test may use any grid, the box corrects nothing until `use_the_box` is called, and
    a game counts as finished unless it `may_go_on`.
    """

    def __init__(self, monkeypatch):
        self.upcoming, self.may_go_on = [], False
        self._monkeypatch, self._settle = monkeypatch, settle.settle
        for module in (views, corners):
            monkeypatch.setattr(module, "take_in", self._take_in)
        monkeypatch.setattr(views, "found_in", self._read)
        monkeypatch.setattr(corners, "read_within", lambda *marked: self._read().readings[0])
        monkeypatch.setattr(
            settle, "settle", lambda readings, *box: [*map(at_face_value, readings)]
        )

    def use_the_box(self):
        self._monkeypatch.setattr(settle, "settle", self._settle)

    def _take_in(self, play, *photos, **options):
        if not self.may_go_on:
            play.table = say_finished(play.table, finished=True)
        return take_in(play, *photos, **options)

    def _read(self, photo=None, source=""):
        shown = self.upcoming.pop(0)
        left_out = tuple(one for one in shown if isinstance(one, LeftOut))
        readings = tuple(getattr(one, "reading", one) for one in shown if one not in left_out)
        if not readings:
            raise ScorerError("no_kingdom", "No kingdom.")
        return Found(source, readings=readings, left_out=left_out)


class KingdominoGame:
    """Players are given by seat, from 0. Keywords override what the page's form would send."""

    def __init__(self, client, camera, *kingdoms):
        self.client, self.camera = client, camera
        camera.upcoming.append(kingdoms)
        client.get("/")  # For the cookie by which Undo tells phones apart.
        self.landing = client.post("/kingdomino/photos", data={"photo": files(SOME_PHOTO)}).location
        self.id = re.split("[/?#]", self.landing)[2]

    @property
    def store(self):
        return self.client.application.extensions["store"]

    @property
    def state(self):
        return self.store.get(self.id).state

    def player(self, seat=0):
        return self.state.seats[seat]

    def name(self, seat=0):
        person = self.player(seat).person
        return person and self.store.people.of("", [person]).shared(person).name

    def target(self, seat=0):
        return {"player": self.player(seat).id, "version": version(self.player(seat))}

    def page(self, seat=None, language="en", **query):
        query["player"] = None if seat is None else self.player(seat).id
        headers = {"Accept-Language": language}
        response = self.client.get(f"/g/{self.id}", query_string=query, headers=headers)
        assert response.status_code == 200
        return response

    def text(self, seat=None, **query):
        return text_of(self.page(seat, **query))

    def ranking(self):
        """Each name with its points, best first."""
        lines = re.findall(r'<li id="line-.*?</li>', self.page().text, re.DOTALL)
        found = (
            re.search(r'<bdi>(.*?)</bdi>.*"points">(−?\d+)', line, re.DOTALL) for line in lines
        )
        return [
            (html.unescape(match[1]), int(match[2].replace("−", "-"))) for match in found if match
        ]

    def bonuses(self, seat=0):
        """The breakdown's lines below the territories, as {name: points}."""
        line = r'<th scope="row" colspan="2">([^<]*) <small>.*\s*<td>(?:<b>)?([^<]*)'
        return dict(re.findall(line, self.page(seat).text))

    def marked(self, mark, seat=0):
        return re.findall(rf'class="place {mark}" data-place="(.*?)"', self.page(seat).text)

    def grid(self, seat=0):
        typed = re.search(r"<textarea.*?>(.*?)</", self.page(seat, sheet="typed").text, re.DOTALL)
        return " / ".join(typed[1].splitlines())

    def post(self, path, **fields):
        return self.client.post(f"/kingdomino/{self.id}/{path}", data=fields)

    def act(self, action, seat=0, **fields):
        target = self.target(seat)
        return self.post(f"players/{target['player']}/{action}", **target | fields)

    def photograph(self, *kingdoms, **fields):
        self.camera.upcoming.append(kingdoms)
        return self.post("photos", photo=files(SOME_PHOTO), **fields)

    def mend(self, place, was, square, seat=0, **fields):
        form = {"board": self.player(seat).board.id, "place": place, "was": was}
        return self.act("square", seat, **form | {"square": square} | fields)

    def rename(self, name, seat=0, **fields):
        colour = self.player(seat).colour or ""
        form = {"name": name, "was_name": self.name(seat), "colour": colour, "was_colour": colour}
        return self.act("name", seat, **form | {"meaning": "same"} | fields)

    def end(self):
        """Tap "That's everyone"."""
        return self.client.post(f"/kingdomino/{self.id}/everyone")

    def switch(self, rule, state="on"):
        return self.post("switch", rule=rule, state=state)

    def undo(self):
        return self.client.post(f"/g/{self.id}/undo")

    def enter(self, grid, seat=-1):
        """By hand, as a new player."""
        self.post("by-hand")
        self.act("typed", seat, grid=grid.replace("/", "\n"))

    def rematch(self):
        """Go on to the next game."""
        self.id = self.post("rematch").location.rpartition("/")[2]

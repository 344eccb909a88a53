"""The simplest game to play through the page's forms: a tally of sheep."""

import re


class TallyGame:
    def __init__(self, client, *entries):
        self.client = client
        self.id = client.post("/sheep/tally").location.rpartition("/")[2]
        client.get(f"/g/{self.id}")
        for colour, sheep in entries:
            self.add(colour, sheep)

    @property
    def game(self):
        return self.client.application.extensions["store"].get(self.id)

    @property
    def entries(self):
        return [(one["colour"], one["sheep"]) for one in self.game.state["tally"]]

    def guest(self):
        """Another phone that has opened this game."""
        other = self.client.application.test_client()
        other.get(f"/g/{self.id}")
        return other

    def add(self, colour, sheep, by=None, key=None):
        return self._post(f"/sheep/{self.id}/tally", by, key, colour=colour, sheep=sheep)

    def remove(self, index, by=None):
        entry = self.game.state["tally"][index]["id"]
        return self._post(f"/sheep/{self.id}/tally", by, remove=entry)

    def undo(self, by=None, key=None, **form):
        return self._post(f"/g/{self.id}/undo", by, key, **form)

    def offered_step(self):
        """The other phone's step that the Undo sheet asks about."""
        page = self.client.get(f"/g/{self.id}?sheet=undo").text
        return next(iter(re.findall(r'name="step" value="(\d+)"', page)), None)

    def _post(self, path, by=None, key=None, **form):
        headers = {"Idempotency-Key": key} if key else {}
        return (by or self.client).post(path, data=form, headers=headers)

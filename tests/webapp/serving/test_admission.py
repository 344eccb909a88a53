import io
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from scorer import ScoreResult
from tests.webapp.playing import SOME_PHOTO, files, text_of
from tests.webapp.running_server import request_to
from webapp import api
from webapp.serving import server
from webapp.serving.admission import CAPACITY, ScoringQueue


def test_a_failed_job_gives_its_place_back():
    queue = ScoringQueue(capacity=1)
    with pytest.raises(ZeroDivisionError):
        queue.run(lambda: 1 / 0)
    assert queue.run(lambda: 7) == 7


def test_the_page_says_busy_and_stores_nothing(app, client, store):
    app.extensions["scoring"] = ScoringQueue(capacity=0)
    response = client.post("/kingdomino/photos", data={"photo": files(SOME_PHOTO)})
    assert (response.status_code, response.headers["Retry-After"]) == (503, "2")
    assert "busy" in text_of(response)
    assert store.all_games() == []


def test_past_its_capacity_waitress_says_busy_and_still_serves_pages(app, monkeypatch):
    finish = threading.Event()
    monkeypatch.setattr(api, "score_found", lambda *_: finish.wait(120) and ScoreResult(""))
    monkeypatch.setattr(api, "_read", lambda *_: None)
    listener = server.listen("127.0.0.1", 0)
    port, extra = listener.getsockname()[1], 20
    waitress = server.create_server(app, listener)
    threading.Thread(target=waitress.run, daemon=True).start()
    with ThreadPoolExecutor(CAPACITY + extra) as clients:
        answers = as_completed(
            clients.submit(request_to, port, "/api/score", photo=io.BytesIO(SOME_PHOTO))
            for _ in range(CAPACITY + extra)
        )
        try:
            turned_away = [next(answers).result() for _ in range(extra)]
            front_page = request_to(port, "/")
        finally:
            finish.set()
        admitted = [answer.result()[0] for answer in answers]
    waitress.task_dispatcher.shutdown()
    waitress.trigger.pull_trigger(waitress.close)
    assert {(status, headers["Retry-After"]) for status, headers, _ in turned_away} == {(503, "2")}
    assert b'"code":"busy"' in turned_away[0][2]
    assert front_page[0] == 200
    assert admitted == [200] * CAPACITY

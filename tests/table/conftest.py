import pytest

from scorer.vision.review import settle
from tests.webapp.readings import at_face_value


@pytest.fixture(autouse=True)
def no_box(monkeypatch):
    """The box corrects nothing, so that a test may use any grid."""
    monkeypatch.setattr(settle, "settle", lambda readings, *box: [*map(at_face_value, readings)])

import pytest

from scorer.table.model import Seat, Table
from scorer.table.naming import Company
from scorer.table.regulars import Regular, as_last_time
from tests.table.test_people import people_called

LAST_TIME = [Regular("ann", "Ann", "blue", "2"), Regular("bo", "Bo", "pink", "2")]
BEFORE = [Regular("cy", "Cy", "blue", "1"), Regular("dev", "Dev", "green", "1")]


@pytest.mark.parametrize(
    ("castles", "offered"),
    [
        (["pink", "blue"], {"0": "Bo", "1": "Ann"}),
        (["blue", None], {"0": "Ann", "1": "Bo"}),
        (["blue", None, None], {"0": "Ann"}),
        (["blue", "yellow"], {"0": "Ann"}),
        (["blue", "green", None], {"0": "Ann", "1": "Dev"}),
        ([None, None], {}),
    ],
)
def test_an_unread_castle_goes_to_the_one_who_is_left_of_last_times_table(castles, offered):
    table = Table(tuple(Seat(str(number), colour=one) for number, one in enumerate(castles)))
    company = Company(table, people_called("Ann", "Bo", "Cy", "Dev"), {})
    seating = as_last_time(company, LAST_TIME + BEFORE)
    assert {seat: one.name for seat, one in seating.items()} == offered

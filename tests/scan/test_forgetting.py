"""Kingdoms that the player removes from a scan."""

from tests.scan.test_session import ANN, BEN, Scanning, from_a_seat, totals, turned


def both_seen():
    phone = Scanning()
    ann, ben = phone.show(from_a_seat(ANN), from_a_seat(BEN)).kingdoms
    return phone, ann, ben


def test_a_forgotten_kingdom_stays_out_from_any_side_until_it_is_put_back():
    phone, ann, ben = both_seen()
    assert phone.scan.forget([ann.number]) == {ann.number}
    assert phone.game() == [(ben.total, True)]
    assert totals(phone.show(from_a_seat(turned(ANN)))) == phone.game() == [(ben.total, True)]
    phone.scan.forget([])
    assert phone.game() == [(8, True), (9, True)]


def test_every_kingdom_may_be_forgotten_and_their_frames_are_still_kept():
    phone, ann, ben = both_seen()
    phone.scan.forget([ann.number, ben.number])
    assert (phone.scan.best_frames(), phone.scan.frames_in_use()) == ({}, [1])


def test_a_number_from_before_a_restart_takes_no_later_kingdom():
    phone = Scanning()
    assert phone.scan.forget([1]) == set()
    assert [one.number for one in phone.show(from_a_seat(ANN)).kingdoms] == [1]

"""Who is who. Each person's id is their first name, in small letters."""

from dataclasses import replace

import pytest

from scorer.table import naming
from scorer.table.matching import check_people, match_people
from scorer.table.model import Seat, Table
from scorer.table.naming import Company
from scorer.table.people import People, Person, typed_name
from scorer.table.refusals import Malformed, Refused, Reserved, Stale
from tests.table.tables import seated, with_scores


def people_called(*names, **fields):
    persons = {name.lower(): Person(name, name.lower()) for name in names}
    return People(persons, list(persons), **fields)


def pairs(people):
    return [(one.name, other.name) for one, other in people.lookalikes()]


def names(company, table=None):
    return [company.name_at(seat) for seat in (table or company.table).seats]


@pytest.fixture
def people():
    """Ann has played with Bo."""
    return people_called(
        "Ann", "Bo", "Jon", have_met=lambda ids, others: {"ann", "bo"} <= {*ids, *others}
    )


def test_a_name_is_tidied_and_limited():
    assert typed_name(f"  {'a' * 30} ") == "a" * 30
    for name in ("a" * 31, "e" + "\N{COMBINING ACUTE ACCENT}" * 120_000):
        with pytest.raises(Refused, match="30 characters"):
            typed_name(name)


def test_a_new_name_keeps_the_id_and_the_ten_names_before(people):
    for number in range(12):
        people = people.renamed("jon", f"Jon {number}")
    person = people.renamed("jon", "JON 5")["jon"]
    assert (person.id, person.name, len(person.former)) == ("jon", "JON 5", 10)
    assert (person.was_called("jon 11"), person.was_called("Jon 5")) == (True, False)


def test_a_typed_name_is_whoever_has_it_and_a_former_name_is_asked_about(people):
    people = people.renamed("jon", "John")
    assert (people.named("JOHN").id, people.named("Jon")) == ("jon", None)
    people = people.with_person(Person("Jon", "new"))
    assert pairs(people) == [("Jon", "John")]
    assert pairs(people.kept_apart("new", "jon")) == pairs(people.merged("new", "jon")) == []


def test_a_namesake_who_is_someone_else_gets_a_number(people):
    people = people.with_person(Person("Jon", "new"))
    assert next(people.lookalikes()) == (people["new"], people["jon"])
    apart = people.kept_apart("new", "jon")
    assert (apart["new"].name, apart["jon"].name, pairs(apart)) == ("Jon 2", "Jon", [])


def test_people_who_have_met_are_neither_merged_nor_asked_about(people):
    with pytest.raises(Refused, match="same game"):
        people.merged("jon", "ann").merged("bo", "jon")
    assert pairs(people.renamed("bo", "Ann")) == []


def test_a_merge_holds_for_everyone_until_it_is_undone(people):
    merged = people.merged("jon", "ann")
    assert (merged.shared("jon").name, merged.named("Jon").id, merged.links) == ("Ann", "ann", {})
    assert (merged.merges("ann"), merged.merged("ann", "jon")) == ([merged.persons["jon"]], merged)
    assert merged.parted("ann", "jon").persons == people.persons
    with pytest.raises(Stale):
        merged.parted("ann", "bo")


@pytest.mark.parametrize("whose", ["a host's", "a tournament's"])
def test_someone_elses_person_changes_only_in_ones_own_records(people, whose):
    if whose == "a host's":
        people = replace(people, owns=lambda ids: ids[0] != "jon")
    else:
        people = people.with_person(Person("Jon", "jon", is_entrant=True))
    renamed = people.renamed("jon", "John")
    assert (renamed["jon"].name, renamed.shared("jon").name) == ("John", "Jon")
    assert renamed.merges("jon") == []
    for person, into in (("jon", "ann"), ("ann", "jon")):
        merged = people.merged(person, into)
        assert (merged[person].id, merged.persons) == (into, people.persons)
        assert merged.parted(into, person)[person].id == person


def test_someone_from_anothers_game_counts_for_whoever_has_their_name(people):
    def meeting(name, **changes):
        persons = {**people.persons, "new": Person(name, "new")}
        return replace(people, persons=persons, **changes).introduced("new")

    assert (meeting("JON")["new"].id, meeting("Cy")["new"].id) == ("jon", "new")
    assert meeting("Cy").known[-1] == meeting("Jon", have_met=lambda *_: True)["new"].id == "new"


def test_links_that_another_browsers_merge_has_bent_into_a_circle_still_end(people):
    bent = people.linked("jon", "ann").with_person(Person("Ann", "ann", same_as="jon"))
    assert bent["ann"] == bent["jon"] == people["jon"]


@pytest.mark.parametrize(
    ("seat", "name", "question"),
    [
        ("ann", "ANN", None),
        ("ann", "", None),
        ("ann", "Anna", "correction"),
        ("ann", "Jon", "merge"),
        ("ann", "Bo", "swap"),
        ("new", "Bo", "swap"),
        ("new", "Jon", None),
    ],
)
def test_a_name_that_could_mean_two_things_is_asked_about(people, seat, name, question):
    company = Company(Table((*seated("ann", "bo").seats, Seat("new"))), people)
    assert naming.question_about(company, seat, name) == question


@pytest.mark.parametrize(
    ("name", "meaning", "here", "before"),
    [
        ("Anna", "same", ["Anna", "Bo"], ["Anna", "Bo"]),
        ("jon", "same", ["Jon", "Bo"], ["Jon", "Bo"]),
        ("Anna", "other", ["Anna", "Bo"], ["Ann", "Bo"]),
        ("Bo", "other", ["Bo", "Ann"], ["Ann", "Bo"]),
        ("Bo", "namesake", ["Bo 2", "Bo"], ["Ann", "Bo"]),
        ("", "same", ["", "Bo"], ["Ann", "Bo"]),
    ],
)
def test_each_meaning_of_a_new_name(people, name, meaning, here, before):
    table = seated("ann", "bo")
    company = naming.name_seat(Company(table, people, {"1": table}), "ann", name, meaning)
    assert (names(company), names(company, company.others["1"])) == (here, before)


@pytest.mark.parametrize(("meaning", "before"), [("same", ["Cy", ""]), ("other", ["", ""])])
def test_a_first_name_may_hold_for_the_dynastys_other_games(people, meaning, before):
    table = with_scores(Table((Seat("a"), Seat("b"))), a=5)
    company = Company(table, people, {"1": table})
    assert [naming.question_about(company, seat, "Cy") for seat in "ab"] == ["dynasty", None]
    company = naming.name_seat(company, "a", "Cy", meaning)
    assert (names(company), names(company, company.others["1"])) == (["Cy", ""], before)


def test_someone_else_with_a_seats_former_name_is_not_asked_about_again(people):
    company = Company(seated("jon", "bo"), people.renamed("jon", "John"))
    assert naming.name_seat(company, "jon", "Jon", "other").lookalikes == []
    assert len(naming.name_seat(company, "bo", "Jon", "other").lookalikes) == 1


def test_a_guest_corrects_the_hosts_regular_only_in_the_games_in_hand(people):
    people, table = replace(people, owns=lambda ids: ids[0] != "jon"), seated("jon")
    company = naming.name_seat(Company(table, people, {"1": table}), "jon", "John")
    assert (names(company), names(company, company.others["1"])) == (["John"], ["John"])
    assert company.people.persons["jon"].name == "Jon"


def test_a_regular_is_seated_once_and_with_their_castle_if_it_is_free(people):
    company = naming.add_person(Company(seated(ann="blue"), people), "jon", "blue")
    company = naming.add_person(naming.add_person(company, "Cy", "pink"), "Jon")
    assert [(seat.person in people.persons, seat.colour) for seat in company.table.seats] == [
        (True, "blue"),
        (True, None),
        (False, "pink"),
    ]


def test_a_guests_own_regular_gets_a_namesake_at_the_hosts_table(people):
    company = naming.add_person(Company(Table(()), replace(people, foreign={"jon"})), "jon")
    assert (names(company), company.table.seats[0].person in people.persons) == (["Jon"], False)


def test_no_name_changes_at_a_tournaments_table(people):
    company = Company(seated("ann").with_seat("ann", is_drawn=True), people)
    with pytest.raises(Reserved):
        naming.name_seat(company, "ann", "Anna")
    with pytest.raises(Reserved):
        naming.add_person(company, "Cy")


def restored(theirs, ours, entrants=(), seen_as=None):
    """Whom each of the file's people counts for, and the pairs that are asked about."""
    people, ids = match_people(theirs, ours, entrants, seen_as or {})
    people = replace(people, known=list(people.persons))
    counts_for = {old: people[new] for old, new in ids.items()}
    return {k: one.id * (one.id in ours.persons) for k, one in counts_for.items()}, pairs(people)


def strangers(*names):
    return People({f"their {name}": Person(name, f"their {name}") for name in names})


def test_a_backups_person_is_found_under_a_new_name_and_not_by_the_old_one():
    before = people_called("Sam")
    now = before.renamed("sam", "Samuel").with_person(Person("Sam", "other"))
    assert restored(before, now.kept_apart("other", "sam"))[0] == {"sam": "sam"}
    assert match_people(before, now, (), {})[0]["sam"].name == "Samuel"
    assert match_people(now, before, (), {})[0]["sam"].name == "Samuel"


def test_a_stranger_is_whoever_has_their_name_and_a_former_name_is_asked_about():
    ours = people_called("Sam", "Bo").renamed("sam", "Samuel")
    assert restored(strangers("Sam", "BO", "Cy"), ours) == (
        {"their Sam": "", "their BO": "bo", "their Cy": ""},
        [("Sam", "Samuel")],
    )
    assert restored(strangers("Sam"), ours, (), {"their Sam": "sam"}) == ({"their Sam": "sam"}, [])


def test_a_person_who_came_in_one_backup_is_the_same_in_the_next():
    ours, ids = match_people(strangers("Cy"), people_called(), (), {})
    assert match_people(strangers("Cy"), ours.renamed(ids["their Cy"], "Cyril"), (), {})[1] == ids


def test_two_of_a_backups_people_never_become_one_and_entrants_stay_their_own():
    theirs = strangers("Bo").with_person(Person("Bo", "second"))
    assert restored(theirs, people_called("Bo"))[0] == {"their Bo": "bo", "second": ""}
    assert restored(people_called("Bo"), people_called("Bo"), ["bo"])[0] == {"bo": ""}


def test_a_backups_merges_and_links_come_with_it():
    theirs = people_called("Ann", "Bo", "Cy").merged("bo", "ann").linked("cy", "ann")
    check_people(theirs)
    people, ids = match_people(theirs, People({}), (), {})
    assert [people[ids[one]].name for one in ("bo", "cy")] == ["Ann", "Ann"]
    assert [people.shared(ids[one]).name for one in ("bo", "cy")] == ["Ann", "Cy"]
    for unsound in (theirs.linked("ann", "cy"), theirs.linked("cy", "bo")):
        with pytest.raises(Malformed):
            check_people(unsound)


def test_a_name_carries_on_only_its_own_seats_line_and_seats_nobody_twice(people):
    table = Table((Seat("a"), Seat("b")))
    others = {"1": table.with_seat("b", person="jon"), "2": table.with_seat("a", person="bo")}
    company = naming.name_seat(Company(table, people, others), "a", "Jon")
    assert [names(company, one) for one in company.others.values()] == [["", "Jon"], ["Bo", ""]]


def test_a_backup_renames_nobody_who_was_renamed_here_too_or_is_anothers():
    before = people_called("Sam", "Bo")
    theirs = before.renamed("sam", "Sammy")
    assert match_people(theirs, before.renamed("sam", "Samuel"), (), {})[0]["sam"].name == "Samuel"
    people, ids = match_people(strangers("Bo"), replace(before, foreign={"bo"}), (), {})
    assert (people[ids["their Bo"]].id, people.shared_id(ids["their Bo"])) == (
        "bo",
        ids["their Bo"],
    )


def test_naming_an_offered_seat_answers_its_question_and_ends_the_sum_that_it_carried_on(people):
    table = with_scores(Table((Seat("a"),)), a=5).with_seat("a", claim="offered", plays_for="old")
    (seat,) = naming.name_seat(Company(table, people), "a", "Jon").table.seats
    assert (seat.claim, seat.line) == (None, "jon")


def test_owning_a_person_takes_owning_those_who_were_merged_into_them(people):
    merged = replace(people.merged("jon", "ann"), owns=lambda ids: "jon" not in ids)
    assert merged.renamed("ann", "Anna").shared("ann").name == "Ann"


def test_a_backup_brings_new_people_beside_known_ones():
    ours = people_called("Sam")
    assert restored(people_called("Sam", "Cy"), ours)[0] == {"sam": "sam", "cy": ""}

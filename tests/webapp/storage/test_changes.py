from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.storage.changes import StateChange

VALUES = st.recursive(
    st.none() | st.integers(0, 2) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=4,
)
THINGS = st.lists(st.fixed_dictionaries({"id": st.sampled_from("pqrs"), "x": VALUES}), max_size=4)
STATES = st.dictionaries(st.sampled_from(["players", "rules"]), VALUES | THINGS)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(STATES, STATES)
def test_reverting_a_change_gives_the_state_before(before, after):
    assert StateChange.between(before, after).reverted(after) == before


def players(*ids, **boards):
    return {"players": [{"id": id_, "board": boards.get(id_, "")} for id_ in ids]}


def test_a_change_holds_only_the_parts_that_changed():
    change = StateChange.between(
        players("a", "b", a="large", b="old") | {"rules": 1},
        players("a", "b", a="large", b="new") | {"rules": 1},
    )
    assert change.parts == ["players/b"]
    assert change.before == {"players": [{"id": "a"}, {"id": "b", "board": "old"}]}


def test_a_removed_thing_returns_to_its_place_among_later_changes():
    change = StateChange.between(players("a", "b", "c", b="kept"), players("a", "c"))
    assert change.reverted(players("c", "d", c="new")) == players("b", "c", "d", b="kept", c="new")


def test_a_replaced_thing_comes_back_whole_and_is_not_mixed_with_its_successor():
    old, new = {"id": 1, "grid": "old"}, {"id": 2, "grid": "new"}
    change = StateChange.between(players("a", a=old), players("a", a=new))
    assert change.reverted(players("a", a=new | {"note": 1})) == players("a", a=old)

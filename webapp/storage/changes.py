"""What one step changed in a game's state, and taking it back after other changes.

A state's *parts* are its keys and, in a list of things that have ids, each of those things: a
player, say. Steps that share no part can be undone in any order.
"""

from typing import Any

from msgspec import Struct

State = dict[str, Any]

_ABSENT: Any = object()


class StateChange(Struct, frozen=True):
    before: State
    after: State
    """Both hold only the changed parts. In a list, a bare id marks the place of each other one."""
    parts: list[str]

    @classmethod
    def between(cls, before: State, after: State) -> "StateChange":
        keys = [k for k in before | after if before.get(k, _ABSENT) != after.get(k, _ABSENT)]
        old, new = ({key: state[key] for key in keys if key in state} for state in (before, after))
        parts = []
        for key in keys:
            was, now = _by_id(old.get(key)), _by_id(new.get(key))
            if was is None or now is None or was == now:
                parts.append(key)
                continue
            changed = [id_ for id_ in was | now if was.get(id_) != now.get(id_)]
            parts += [f"{key}/{id_}" for id_ in changed]
            old[key], new[key] = (
                [thing if id_ in changed else {"id": id_} for id_, thing in things.items()]
                for things in (was, now)
            )
        return cls(old, new, parts)

    def reverted(self, state: State) -> State:
        """`state` with this step taken back. What other steps changed since is kept."""
        return _revert_keys(self.before, self.after, state)


def _by_id(value: Any) -> State | None:
    if isinstance(value, list) and all(isinstance(one, dict) and "id" in one for one in value):
        things = {thing["id"]: thing for thing in value}
        return things if len(things) == len(value) else None
    return None


def _revert(before: Any, after: Any, now: Any) -> Any:
    if before == after:
        return now
    if all(
        isinstance(one, dict) and one.get("id") == now.get("id") for one in (now, before, after)
    ):
        return _revert_keys(before, after, now)
    old, new, current = _by_id(before), _by_id(after), _by_id(now)
    if old is None or new is None or current is None:
        return before
    things = _revert_keys(old, new, current)
    order = [id_ for id_ in old if id_ in things]
    return [things[id_] for id_ in dict.fromkeys([*order, *things])]


def _revert_keys(before: State, after: State, now: State) -> State:
    merged = {
        key: _revert(*(side.get(key, _ABSENT) for side in (before, after, now)))
        for key in now | before
    }
    return {key: value for key, value in merged.items() if value is not _ABSENT}

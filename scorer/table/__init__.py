"""A game as people play it, with no page and no database.

`model` has its state, which never changes in place. Each thing that a player does is a function
from a `Table` to a new one, or to a `TableChange` where there is something to tell.
"""

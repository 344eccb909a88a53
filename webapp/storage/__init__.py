"""The database of games and their photos. `schema.py` has the columns of these tables:

games                each game's kind, date, revision, and state as JSON. A state's type is in
                     `scorer/table/model.py`, or in a side game's `stored.py`
photos               JPEGs that are made from the pixels alone
steps                for Undo: the parts of a state that each change replaced, and whose it was
receipts             the answers to the last 20,000 changes, by `Idempotency-Key`, so that a repeat
                     changes nothing. A change, its step, results and receipt are one transaction
visits               which browser opened which game, by a random cookie, and when it was played
people, appearances  each person's name and merge, and the games that refer to them
known, apart         whom each browser knows, whom they count for there, and the namesakes that it
                     has told apart
placings, screens    which games make a Dynasty or a tournament, and each big screen's key, so that
                     no state holds a link
results              each player's score, person, castle and points by terrain, rewritten with every
                     change. Past games, its CSV and a person's page read only this and `visits`
unsummarised         games whose `results` are worked out at the next start. A migration may fill it
ancestry, rivals     for Restore: a random mark for each state that a game has had, which tells what
                     descends from what, and the versions that wait for a choice. Format 2 had none
settings             the key that signs cookies, a count of changes to names for open pages, and
                     each browser's preferences
"""

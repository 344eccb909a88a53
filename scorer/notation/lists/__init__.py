"""Lists of players, as people type, paste and export them.

A list is unclear when two columns could hold the names, a row has an address and no name, a first
line could be a title or a player, or a second heading such as `Reserves:` follows. A file has the
encodings of any typed file.
"""

"""Finds the best kingdom that a player's own dominoes allowed.

1. No layout scores more than each terrain in one piece. A plan says which squares share a
   territory, and so how much it loses against that ceiling. Plans are tried from a loss of 0
   upwards, so the first that can be laid is proved best. If the budget ends first, the cheapest
   terrains may scatter and nothing is proved.
2. Laying a plan is an exact cover of its needs: a cell to fill, a domino to place, a territory to
   extend, or a group to link to the castle. A branch ends when a territory's fragments cannot meet.
3. The nearest layout lets 1, 2, 3 and more pieces move, over every cut into dominoes and every
   shift of the frame. If that budget ends, the best layout is only turned and shifted.

Every search here is a generator that yields after each step, so that its caller can pause it. The
page runs one in short slices, only while no tap is waiting, and stores nothing of it.
"""

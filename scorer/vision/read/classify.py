from itertools import accumulate, pairwise
from scorer.vision.reading import *
_ENDS = [0, *accumulate((FOREIGN_KIND + 1, len(Obstacle), 4, len(HALVES)))]
KIND_OUTPUTS, OBSTACLE_OUTPUTS, SIDE_OUTPUTS, HALF_OUTPUTS = (slice(*ends) for ends in pairwise(_ENDS))
OUTPUTS = _ENDS[-1]

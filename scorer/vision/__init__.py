"""From a photo to its kingdoms: bytes, picture, centres, lattice, squares, box, trust."""

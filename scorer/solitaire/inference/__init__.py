"""Infers the solitaire's layers from one photo of each era. `infer.infer_layers` runs the steps:

- `photos` reads the table, and `views` lines each reading up with the one before;
- `belief_propagation` passes messages between `stacks` (the halves piled on each place) and
  `domino_slots` (where a domino could lie), and `priors` says how likely an unusual move is;
- `questions` picks the likeliest table, and the places worth asking about.

The layers follow from the rules and the box, which can also correct a misread square. A domino can
be covered in its own era, and is then never seen. The riskiest square is asked about first.
"""

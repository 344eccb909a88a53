"""From one photo an era to the solitaire's layers. `infer.infer_layers` runs these in order:

- `photos` reads the table, and `views` lines each reading up with the one before;
- `belief_propagation` passes messages between `stacks` (one a place) and `domino_slots` (one a
  pair of places), weighing odd moves by `priors`;
- `questions` picks the likeliest table, and the places worth asking about.
"""

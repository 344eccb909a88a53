"""The trained networks and the trust model, installed as `scorer.weights`."""

"""The code that makes the trained weights. Only the weights are installed."""

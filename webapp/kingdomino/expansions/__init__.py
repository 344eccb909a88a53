"""The page's part of each ruleset and expansion: tapping in the pieces that no photo gives."""

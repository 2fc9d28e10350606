"""The page and its server. `replies`, which the notebook shares, needs no extra."""

"""The strategy `optimal`: the decision tree with the fewest guesses, and a proof that it is best.

A tree's *total* is its guesses summed over all the secrets, each times its weight. Native code
searches by branch and bound, and this package steers it. Start at `proof.prove`.
"""

"""The methods that value guesses while several boards are still to be won, as in Quordle."""

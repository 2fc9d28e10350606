"""Games in which any row of their symbols is a code: Mastermind, Bulls and Cows, and Bagels."""

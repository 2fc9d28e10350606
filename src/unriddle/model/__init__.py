"""What a game is: the types that every later package shares."""

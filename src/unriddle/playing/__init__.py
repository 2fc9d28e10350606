"""Games in progress.

In `play`, a person guesses a secret that one of the `hosts` keeps. In `assist`, a person plays
elsewhere and reports the clues. The `referee` reads the guesses of a program. A `challenge` code
sends a game to a friend, and `tickets` let the web page name a game without knowing its secret.
"""

"""Turning what a user gave (text, files and options) into a game, a position or a result.

Every front end comes in here: the command line, the web page, the notebook and the library. So
reading a paste, inferring the length, the boards, the mode or the secret, and opening stored files
are each done in one place. A front end only passes its arguments in, and draws what comes out.

`request` chooses the game. `solve`, `review` and `play` prepare the jobs of the same names.
"""

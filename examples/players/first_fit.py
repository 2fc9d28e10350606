"""A player that guesses the first secret that fits every clue so far. It works in every game."""


def player(game, moves):
    return next(game.candidates(moves))

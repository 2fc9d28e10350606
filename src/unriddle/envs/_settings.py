"""The settings that all three environments take, checked and turned into objects."""

from copy import copy
from typing import Any

from unriddle.analysis.regret import DEFAULT_EXACT_UP_TO
from unriddle.envs._dealer import Dealer
from unriddle.envs._rewards import Rewards
from unriddle.games.from_file import find_game_type
from unriddle.model import Game
from unriddle.playing.referee import referee_of
from unriddle.util.errors import BadOption, check_number
from unriddle.util.limits import MAX_MOVES


class Settings:
    """The parts of an environment that last from one game to the next.

    The arguments are those that the user gave the environment, and `TextEnv` documents them.
    `options` are the game's own, such as `length`, and need the game to be given by name.

    Attributes:
        game: The rules. A game that had no guess limit is given one, so that it always ends.
        max_guesses: That limit.
        max_illegal: The number of illegal guesses that loses a game.
        referee: Finds the guess in a reply, and holds the position before any move.
        dealer: Draws each game's secrets, from the `split` "all", "train" or "test".
        rewards: Works out what each step is paid. The reward "regret" is found by an exact search
            where at most `exact_up_to` secrets remain.
    """

    def __init__(
        self,
        game: Game | str = "wordle",
        *,
        reward: str = "win",
        split: str = "all",
        max_illegal: int = 3,
        exact_up_to: int = DEFAULT_EXACT_UP_TO,
        **options: Any,
    ) -> None:
        if isinstance(game, str):
            game = find_game_type(game).game(options)
        elif not isinstance(game, Game):
            raise BadOption(f"game must be a game or its name, not {type(game).__name__}")
        elif options:
            raise BadOption(f"a finished game takes no option {next(iter(options))}; give its name")
        self.referee = referee_of(game)
        self.game = self.referee.game
        self.max_guesses = self.referee.limit
        self.max_illegal = check_number("max_illegal", max_illegal, 1, MAX_MOVES)
        self.dealer = Dealer(self.game, split)
        self.rewards = Rewards(self.game, reward, exact_up_to)

    def __deepcopy__(self, memo: dict[int, object]) -> "Settings":
        """Return a copy that shares everything but the dealer, which alone changes with play.

        An agent's tree search deep-copies its environment at every node, so this must be cheap.
        """
        # Mark the game as copied already, so that the rest of the environment shares it too.
        memo[id(self.game)] = self.game
        duplicate = copy(self)
        duplicate.dealer = copy(self.dealer)
        return duplicate

"""One game after another, as every environment plays them."""

from copy import copy
from typing import Any

from unriddle.analysis.regret import EXACT_UP_TO
from unriddle.envs._dealer import Dealer
from unriddle.envs._rewards import Rewards
from unriddle.games.from_file import find_game_type
from unriddle.model import Clue, Game, Position
from unriddle.playing.referee import referee_of
from unriddle.util.errors import BadOption, UnriddleError, check_number
from unriddle.util.limits import MAX_MOVES


class Settings:
    """What every environment takes. `options` are those of a game that is given by name."""

    def __init__(
        self,
        game: Game | str = "wordle",
        *,
        reward: str = "win",
        split: str = "all",
        max_illegal: int = 3,
        exact_up_to: int = EXACT_UP_TO,
        **options: Any,
    ) -> None:
        if isinstance(game, str):
            game = find_game_type(game).game(options)
        elif not isinstance(game, Game):
            raise BadOption(f"game must be a game or its name, not {type(game).__name__}")
        elif options:
            raise BadOption(f"a finished game takes no option {next(iter(options))}; give its name")
        self.referee = referee_of(game)
        self.game, self.limit = self.referee.game, self.referee.limit
        self.max_illegal = check_number("max_illegal", max_illegal, 1, MAX_MOVES)
        self.dealer = Dealer(self.game, split)
        self.rewards = Rewards(self.game, reward, exact_up_to)

    def __deepcopy__(self, memo: dict[int, object]) -> "Settings":
        """Tree searches copy an environment at every node. Only the dealer changes with play."""
        memo[id(self.game)], twin = self.game, copy(self)
        twin.dealer = copy(self.dealer)
        return twin


class Episode:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._state = settings, settings.referee.start
        self.secrets, self.left = settings.dealer.secrets(), settings.limit
        self.guesses: list[str] = []
        # Those of the last guess: None for a board that was won before.
        self.clues: tuple[Clue | None, ...] = ()
        self.illegal, self.won, self.lost = 0, False, False

    def state(self) -> Position:
        """Made only when it is asked for, since that takes as long as the rest of a step."""
        for guess in self.guesses[len(self._state.moves) :]:
            self._state = self._state.answered(guess, self.secrets)
        return self._state

    def play(self, guess: str | None) -> tuple[float, dict[str, Any]]:
        """The reward and the facts. None is an illegal guess: it gets no clue, and uses no turn."""
        settings, legal = self._settings, guess is not None
        game, rewards = settings.game, settings.rewards
        before, written = None if rewards.plain else self.state(), ""
        if guess is None:
            self.illegal += 1
        else:
            self.guesses.append(guess)
            self.left -= 1
            if game.boards == 1:
                # The same as below, without the cost of a position.
                self.clues = (clue := game.clue_for(guess, self.secrets[0]),)
                self.won, written = game.wins(clue), str(clue)
            else:
                state = self.state()
                move = state.moves[-1]
                self.won, self.clues, written = state.won, move.clues, move.written
        self.lost = not (self.won or (self.left and self.illegal < settings.max_illegal))
        info = {"guess": guess or "", "clue": written, "legal": legal, "won": self.won}
        if before is None:
            return rewards.for_outcome(legal, self.won, self.lost, self.left), info
        reward, more = rewards.for_move(before, self.state() if legal else None, self.lost)
        return reward, info | more


def under_way(episode: Episode | None) -> Episode:
    if episode is None or episode.won or episode.lost:
        raise UnriddleError("no game is under way; call reset first")
    return episode

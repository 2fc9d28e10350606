"""One game after another, as every environment plays them."""

from typing import Any, NamedTuple

from unriddle.analysis.regret import EXACT_UP_TO
from unriddle.envs._dealer import Dealer
from unriddle.envs._rewards import Rewards
from unriddle.games.from_file import find_game_type
from unriddle.model import Boards, Game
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


class Result(NamedTuple):
    reward: float
    info: dict[str, Any]


class Episode:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.state = settings, settings.referee.start
        self.secret = settings.dealer.secret()
        self.illegal, self.won, self.lost = 0, False, False

    def play(self, guess: str | None) -> Result:
        """None stands for an illegal guess, which gets no clue and uses no turn."""
        settings, before, after, clue = self.settings, self.state, None, ""
        if guess is None:
            self.illegal += 1
            self.lost = self.illegal == settings.max_illegal
        else:
            self.state = after = before.answered(guess, self.secret)
            self.won = after.won
            self.lost = not self.won and after.guesses_left == 0
            clue = after.moves[-1].written if isinstance(after, Boards) else str(after.moves[-1][1])
        reward, more = settings.rewards.for_step(before, after, self.lost)
        info = {"guess": guess or "", "clue": clue, "legal": guess is not None, "won": self.won}
        return Result(reward, info | more)


def under_way(episode: Episode | None) -> Episode:
    if episode is None or episode.won or episode.lost:
        raise UnriddleError("no game is under way; call reset first")
    return episode

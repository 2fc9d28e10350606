"""A game against a host: its board, its hints and its share text."""

from dataclasses import dataclass

from unriddle.games import registry
from unriddle.model import Count
from unriddle.playing.play import Play, Tip
from unriddle.util.text import RIGHT_TO_LEFT, counted
from unriddle.views.board import View
from unriddle.views.boards import position_view, remain_on, secrets_were, shared_grid

# These change neither the secret nor the clues.
_SAME_PUZZLE = "mode", "max_guesses", "probes"


@dataclass(frozen=True)
class PlayHint:
    # 1 says how many secrets remain; 2 adds a good guess.
    step: int
    text: str
    guess: str | None
    # How many the game has now used.
    hints: int


def play_view(play: Play) -> View:
    messages = [_closing(play)] if play.over else [] if play.guesses else _opening(play)
    share = _share(play) if play.over else None
    return position_view(play.position, play.status, messages, secrets=play.secrets, share=share)


def hint_view(play: Play, tip: Tip) -> PlayHint:
    game, (step, remaining, guess) = play.game, tip
    text = (
        f"{remain_on(play.position.widened)}."
        + f" Try {game.alphabet.shown(guess or '')}." * bool(guess)
    )
    if remaining == Count(0):
        text = f"The secret is not in this {game.wording.code} list."
    return PlayHint(step, text, guess, play.hints)


def variant(play: Play) -> list[str]:
    """What tells a daily or seeded game from others of its title and day."""
    game = play.game
    if not play.host.token.startswith(("daily", "seed")):
        return []
    usual = registry.game(game.name).options if game.address == game.name else game.options
    changed = [
        name if value is True else f"{name} {value}"
        for name, value in game.options.items()
        if name not in _SAME_PUZZLE and value != usual.get(name)
    ]
    return changed + [f"{name} #{named.digest[:6]}" for name, named in game.list_names.items()]


def _share(play: Play) -> str:
    """The clues without the guesses."""
    game, moves = play.game, play.position.longest.moves
    score = f"{len(moves) if play.position.won else 'X'}/{game.max_guesses or '∞'}"
    helps = [(play.hints, "hint"), (play.undos, "undo")]
    notes = variant(play) + [f"{game.mode} mode"] * (game.mode != "normal")
    notes += [counted(count, noun) for count, noun in helps if count]
    title = ("Unriddle", game.wording.title, play.host.label, score)
    header = " ".join(filter(None, title)) + f" ({', '.join(notes)})" * bool(notes)
    if game.boards > 1:
        return "\n".join([header, *shared_grid(play.position)])
    # So that a chat draws the squares as the board had them.
    lead = RIGHT_TO_LEFT * (game.alphabet.right_to_left and game.rule.style == "tiles")
    return "\n".join([header, *(lead + game.rule.share(move.clue) for move in moves)])


def _opening(play: Play) -> list[str]:
    game, wording = play.game, play.game.wording
    article = "an" if wording.code[0] in "aeiou" else "a"
    # "Four colours" would be heard as four to choose from.
    unit = "peg" if wording.style == "pegs" else wording.symbol
    secret = f"{article} {wording.code} with {counted(game.length, unit)}"
    if game.length == 1:
        secret = f"one of {counted(game.secrets.count().size, wording.code)}"
    if game.boards > 1:
        size = f", each with {counted(game.length, unit)}" * (game.length > 1)
        secret = f"{game.boards} different {wording.code}s{size}"
    wavering = ", and will change my mind while the clues allow" * play.host.adversary
    lines = [f"I am thinking of {secret}{wavering}."]
    if game.max_guesses:
        lines.append(f"You have {counted(game.max_guesses, 'guess')}.")
    if game.mode == "hard":
        lines.append("Hard mode: keep exact tiles in place, and reuse misplaced ones.")
    if game.mode == "strict":
        lines.append("Strict mode: each guess must fit every clue so far.")
    return lines


def _closing(play: Play) -> str:
    game, taken = play.game, counted(len(play.guesses), "guess")
    secret = secrets_were(game, play.kept[-1])
    if play.status == "won" and game.boards > 1:
        return f"You got them all in {taken}!"
    if play.status == "won":
        return f"You got it in {taken}!" + f" {secret}" * (play.guesses[-1] not in play.kept[-1])
    ending = "Out of guesses" if play.status == "lost" else "You gave up"
    return f"{ending} after {taken}. {secret}" if play.gave_up else f"{ending}. {secret}"

"""Everything that a language model is told while it plays a game in `envs.TextEnv`.

It first gets the rules, and then two messages for each reply: the clue or a refusal, and the state
of the game. Only `defeat_message` is ever given the secret, so nothing can leak it during play.

A game such as Quordle has several *boards*, each with its own secret. `game.wording` has the game's
own nouns: `code` for a guess or secret, such as "word", and `symbol`, such as "letter".
"""

from collections.abc import Sequence
from functools import cache

from unriddle.model import Clue, Game, Position, Secrets
from unriddle.model.strings import StringAlphabet
from unriddle.util.text import join_words, pluralize

# A model cannot know a user's own list of words, so the prompt spells it out. But a list longer
# than this would swamp the prompt.
_MAX_LISTED_GUESSES = 200
_MODE_RULES = {
    "normal": "",
    "hard": "Each guess must keep every {symbol} that was marked G in its place, and use every "
    "{symbol} that was marked Y.",
    "strict": "Each guess must fit all the clues so far, as the secret does.",
}


def rules_prompt(game: Game, max_illegal: int) -> str:
    """Return the opening prompt: the aim, the legal guesses, the clues, and how to reply.

    `max_illegal` is the number of replies without a legal guess that loses the game.
    """
    noun = game.wording.code
    if game.boards > 1:
        aim = f"{game.boards} different secret {noun}s, one a board"
        clue_rule = "Each guess gets a clue on every open board."
    else:
        aim = f"a secret {noun}"
        clue_rule = "Each guess gets a clue."
    if game.adversary:
        clue_rule += " I will change the secret to make the game last, as far as the clues allow."
    if max_illegal == 1:
        penalty = "ends the game"
    else:
        penalty = f"costs no guess, but {max_illegal} end the game"
    mode_rule = _MODE_RULES[game.mode].format(symbol=game.wording.symbol)

    # Each paragraph is a list of sentences, of which some may be empty.
    paragraphs = [
        [f"Let us play {game.wording.title}. Find {aim}, in as few guesses as you can."],
        [_describe_symbols(game), game.code_description, _describe_lists(game), mode_rule],
        [clue_rule, game.rule.describe()],
        [
            f"You have {pluralize(game.own_guesses or 0, 'guess')}.",
            "End each reply with one guess, between <guess> and </guess>.",
            f"A reply without a legal guess {penalty}.",
        ],
    ]
    lines = [" ".join(filter(None, sentences)) for sentences in paragraphs]
    return "\n".join(filter(None, lines))


def given_rows_message(position: Position) -> str:
    """Return the rows that the game has played for the model, before its first guess."""
    rows = (clues_message(position.game, move.guess, move.clues) for move in position.moves)
    return "\n".join(["This has been played for you:", *rows])


def clues_message(game: Game, guess: str, clues: Sequence[Clue | None]) -> str:
    """Return a guess with its clue on each board. A board that was won earlier has None."""
    if len(clues) == 1 and clues[0]:
        return f"{guess}: {game.rule.format_clue(clues[0])}"
    lines = [f"{guess}:"]
    for board_number, clue in enumerate(clues, 1):
        if clue is not None:
            solved = " (solved)" if game.is_win(clue) else ""
            lines.append(f"Board {board_number}: {game.rule.format_clue(clue)}{solved}")
    return "\n".join(lines)


def refusal_message(cause: str, chances_left: int) -> str:
    """Return why a reply is refused, and how many more such replies would end the game."""
    message = f"That cannot be used: {cause}."
    if chances_left == 0:
        return message
    if chances_left == 1:
        return f"{message} One more like it ends the game."
    return f"{message} {chances_left} more like it end the game."


@cache  # Nearly every step needs one of these.
def guesses_left_message(guesses_left: int) -> str:
    """Return the last line of an answer while the game goes on."""
    return f"{pluralize(guesses_left, 'guess')} left."


def victory_message(guesses: int) -> str:
    """Return the last line of a game that was won in so many guesses."""
    return f"You won in {pluralize(guesses, 'guess')}."


def defeat_message(secrets: Secrets) -> str:
    """Return the last line of a game that was lost, which reveals the secret of each board."""
    subject = "secrets were" if len(secrets) > 1 else "secret was"
    return f"You lost. The {subject} {join_words(secrets)}."


def _describe_symbols(game: Game) -> str:
    """Return how long a guess is and which symbols it may use, such as "R (red) G (green)".

    Return nothing for a game whose guesses are whole strings that are not made of symbols.
    """
    alphabet = game.alphabet
    if isinstance(alphabet, StringAlphabet) and alphabet.has_long_symbols:
        return ""
    names = dict(zip(alphabet.symbols, alphabet.names, strict=False))
    symbols = " ".join(
        f"{symbol} ({names[symbol]})" if symbol in names else symbol for symbol in alphabet.symbols
    )
    length = pluralize(game.length, game.wording.symbol)
    text = f"Each {game.wording.code} has {length}, from: {symbols}."
    if alphabet.has_long_symbols:
        # Each symbol is a word of its own.
        text += " Put spaces between them."
    return text


def _describe_lists(game: Game) -> str:
    """Return what may be guessed, if guesses must be on a list. A short list is given in full."""
    if not game.family.guesses_must_be_listed:
        return ""
    guess_count = game.guesses.count().size
    if guess_count > _MAX_LISTED_GUESSES:
        return f"Guesses must be on a list of {guess_count:,} {game.wording.code}s."
    secrets_sentence = f"The secret is one of: {', '.join(game.secrets)}."
    other_guesses = [guess for guess in game.guesses if guess not in game.secrets]
    if other_guesses:
        return f"{secrets_sentence} You may guess those, and: {', '.join(other_guesses)}."
    return f"{secrets_sentence} Guess only those."

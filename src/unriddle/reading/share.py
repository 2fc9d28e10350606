"""Several moves at once: a command line's arguments, or a pasted text with a share grid."""

import re
from collections.abc import Sequence

from unriddle.model import Clue, Game, Move
from unriddle.reading.moves import RuleFor, read_move, split_move
from unriddle.rules.typed import SQUARE, with_squares
from unriddle.util.errors import Malformed, TooLarge, quoted, reads
from unriddle.util.limits import MAX_MOVES
from unriddle.util.text import counted

# One or two squares are decoration. Some games put a space after each square.
_ROW = re.compile(rf"{SQUARE}{{3,}}|{SQUARE}(?: {SQUARE}(?!{SQUARE})){{2,}}")
# A header's score, such as 3/6 or X/6, with hard mode's star.
_SCORE = re.compile(r"(?<!\S)(?:\d\d?|[Xx])/\d\d?(\\?\*)?(?!\S)")
_LONGEST_PASTE = 200_000


def from_hard_mode(texts: str | Sequence[str]) -> bool:
    """Whether there is a share grid whose header has hard mode's star, as in "3/6*"."""
    lines = _lines(texts)
    return _has_grid(lines) and any(_SCORE.findall("\n".join(lines)))


def first_guess(texts: str | Sequence[str], rule_for: RuleFor) -> str | None:
    """A code from what `read_pasted` will be given, to tell the game's length by."""
    lines = _lines(texts)
    if _has_grid(lines):
        return "x" * len(_ROW.findall("\n".join(lines))[0].replace(" ", ""))
    return split_move(_moves_in(lines[0])[0], rule_for)[0] if lines else None


def read_pasted(game: Game, texts: str | Sequence[str]) -> tuple[Move, ...]:
    """Moves, or guesses and their clues given apart, as with a share grid."""
    # A user's codes may differ only in what tidying would take away.
    exact = [] if isinstance(texts, str) else [text.rpartition(":")[::2] for text in texts]
    if game.length == 1 and exact and all(c in game.symbols and ":" not in c for c, _ in exact):
        return game.read_moves(exact)
    lines = _lines(texts)
    grid = _has_grid(lines) and game.rule.marks(game.rule.win) is not None
    # Each guess in order, and the clue that came with it, if any.
    guesses: list[tuple[str, Clue | None]] = []
    clues: list[Clue] = []
    for line in lines:
        if len(several := _moves_in(line)) > 1 and all(reads(read_move, game, m) for m in several):
            guesses += [read_move(game, move) for move in several]
        elif reads(read_move, game, line):
            guesses.append(read_move(game, line))
        elif grid and not _is_move(game, line):
            clues += map(game.read_clue, _ROW.findall(line))
            guesses += [(code, None) for code in _codes_in(game, _ROW.sub(" ", line))]
        elif guesses and reads(game.read_clue, line) and not game.is_legal(line):
            clues.append(game.read_clue(line))
        elif codes := _codes_in(game, line):
            guesses += [(code, None) for code in codes]
        else:
            guesses += [read_move(game, move) for move in several]
        if max(len(guesses), len(clues)) > MAX_MOVES:
            raise TooLarge(f"a game is limited to {MAX_MOVES} moves")
    # A header can be a word of the right length, as "Wordle" is for six letters.
    spare = sum(clue is None for _, clue in guesses) == len(clues) + 1
    if grid and spare and reads(game.read_code, lines[0]) and not game.is_legal(lines[0]):
        del guesses[0]
    waiting = [guess for guess, clue in guesses if clue is None]
    if waiting and not clues:
        read_move(game, waiting[0])  # Raises: it has no clue.
    if len(waiting) != len(clues):
        found = f": {quoted(', '.join(waiting), 200)}" if waiting else ""
        raise Malformed(
            f"each row of clues needs a guess of {game.length} {game.wording.symbol}s, "
            f"but there {'is 1 row' if len(clues) == 1 else f'are {len(clues)} rows'} "
            f"and {counted(len(waiting), 'guess')}{found}"
        )
    rows = iter(clues)
    return tuple(Move(game.read_guess(guess), clue or next(rows)) for guess, clue in guesses)


def _lines(texts: str | Sequence[str]) -> list[str]:
    text = texts if isinstance(texts, str) else "\n".join(texts)
    if len(text) > _LONGEST_PASTE:
        raise TooLarge(f"this is far more text than the limit of {MAX_MOVES} moves needs")
    return [line.strip() for line in with_squares(text).split("\n") if line.strip()]


def _has_grid(lines: list[str]) -> bool:
    """Whether there are rows of squares, and more to the text than one move on each line."""
    leads = [_ROW.split(line)[:-1] for line in lines]
    bare = any(len(lead) > 1 or not lead[0].strip(" >") for lead in leads if lead)
    return bare or (any(leads) and any(map(_SCORE.search, lines)))


def _codes_in(game: Game, line: str) -> list[str]:
    """The guesses on a line that holds nothing else, but for a chat's spoiler bars."""
    words = re.sub("[,;|]", " ", line).split()
    if all(reads(game.read_code, word) for word in words):
        return words
    # A header such as "My go" is not a word with a space in it.
    return [line] if not game.alphabet.words and reads(game.read_code, line) else []


def _is_move(game: Game, line: str) -> bool:
    """Whether a line beside a grid is meant as a move, so that a slip in it must not be ignored."""
    guess, colon, clue = line.partition(":")
    return bool(colon) and reads(game.read_code, guess) and not re.search(r"[\s/]", clue)


def _moves_in(line: str) -> list[str]:
    """The line, or its parts if each is a guess:clue."""
    parts = [part.rstrip(",;") for part in line.split()]
    return parts if all(re.fullmatch("[^:]+[:=][^:]+", part) for part in parts) else [line]

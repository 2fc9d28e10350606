"""Several moves at once: a command line's arguments, or a pasted text with a share grid."""

import re
from collections.abc import Sequence

from unriddle.model import Clue, Game, Letters, Move, Rule
from unriddle.model.alphabet import typed_symbols
from unriddle.reading.moves import RuleFor, read_move, split_move
from unriddle.reading.prose import JOINERS, is_label, without_prose
from unriddle.rules.typed import SQUARE, from_sutom, with_squares
from unriddle.util.errors import Malformed, TooLarge, quoted, reads
from unriddle.util.hangul import has_hangul
from unriddle.util.limits import MAX_MOVES
from unriddle.util.text import counted, is_letter

# One or two squares are decoration. Some games put a space after each square.
_ROW = re.compile(rf"{SQUARE}{{3,}}|{SQUARE}(?: {SQUARE}(?!{SQUARE})){{2,}}")
# A header's score, such as 3/6 or X/6, with hard mode's star.
_SCORE = re.compile(r"(?<!\S)(?:\d\d?|[Xx])/\d\d?(\\?\*)?(?!\S)")
_BEFORE_SQUARES = re.compile(rf":\s*+(?={SQUARE})")
_HEADER = re.compile(r"(?<!\S)[^\W\d]++ #?[\d,.]++(?: [\d,.]++)? (?:\d\d?|[Xx])/\d\d?\S*")
_LONGEST_PASTE = 200_000


def from_hard_mode(texts: str | Sequence[str]) -> bool:
    """Whether there is a share grid whose header has hard mode's star, as in "3/6*"."""
    lines = lines_of(texts)
    return _has_grid(lines) and any(_SCORE.findall("\n".join(lines)))


def first_move(texts: str | Sequence[str], rule_for: RuleFor) -> tuple[str, str] | None:
    """A code from what `read_pasted` will be given, and any clue, to tell the game's length by."""
    lines = lines_of(texts, rule_for(1))
    if _has_grid(lines):
        row = _ROW.findall("\n".join(lines))[0]
        # Korean games draw more squares than their words have characters.
        korean = [word for word in re.findall(r"\w+", " ".join(lines)) if has_hangul(word)]
        squares = len(row.replace(" ", ""))
        fitting = (word for word in korean if len(Letters(tiles="jamo").cut(word)) == squares)
        return next(fitting, "x" * squares), row

    def is_move(label: str, rest: str) -> bool:
        clue = reads(rule_for(len(typed_symbols(label))).read, rest.rstrip("."))
        # One word before one more is a move with a mistyped clue.
        return clue or not (is_label(label) or " " in label or re.search(r"\w{3}.*[, ]", rest))

    for line in filter(None, (without_prose(line, is_move) for line in lines)):
        rule = rule_for(1)
        words = [word for word in re.split("[,;]? ", line.rstrip(".")) if word not in JOINERS]
        # Guesses may stand side by side, but so may the symbols of one guess, or their names.
        if rule.wording.code == "word":
            word, *rest = re.split(r"[,;/ ]|\.$", line)
            guess, clue = split_move(word, rule_for)
            return (
                (guess, clue or "".join(rest[:1])) if len(word) > 1 else split_move(line, rule_for)
            )
        if rule.alphabet.named or any(word.isalpha() and not word.isupper() for word in words):
            words = []
        apart = len(set(map(len, words))) == 1 and len(words[0]) > 2 and ":" not in line
        return split_move(words[0] if apart else moves_in(line)[0], rule_for)
    return None


def read_pasted(
    game: Game, texts: str | Sequence[str], typed: Sequence[str] = ()
) -> tuple[Move, ...]:
    """Moves, or guesses and their clues given apart, as with a share grid.

    A grid that lacks its guesses takes those that were `typed` before it.
    """
    if (
        typed
        and _has_grid(lines := lines_of(texts, game.rule))
        and not reads(read_pasted, game, texts)
    ):
        texts = [*typed, *lines]
    rows = read_played(game, texts, unclued=False)
    # A guess with no clue is refused as it is read.
    return tuple(Move(guess, clue) if clue else read_move(game, guess) for guess, clue in rows)


def read_played(
    game: Game, texts: str | Sequence[str], *, unclued: bool = True
) -> list[tuple[str, Clue | None]]:
    """As `read_pasted`, but a guess may come without its clue."""
    # A user's codes may differ only in what tidying would take away.
    given = [] if isinstance(texts, str) else list(texts)
    if unclued and game.length == 1 and given and all(text in game.symbols for text in given):
        return [(text, None) for text in given]
    exact = [text.rpartition(":")[::2] for text in given]
    if game.length == 1 and exact and all(c in game.symbols and ":" not in c for c, _ in exact):
        return list(game.read_moves(exact))
    lines = lines_of(texts, game.rule)
    grid = _has_grid(lines) and game.rule.marks(game.rule.win) is not None
    # Each guess in order, and the clue that came with it, if any.
    guesses: list[tuple[str, Clue | None]] = []
    clues: list[Clue] = []
    for typed in lines:
        # Beside squares, a colon need not end a label.
        line = _as_meant(game, _BEFORE_SQUARES.sub(" ", typed) if grid else typed)
        codes = _codes_in(game, line)
        if unclued and not grid and codes and not any(_is_clue(game, code) for code in codes):
            guesses += [(code, None) for code in codes]
        elif moves := _read_moves(game, line):
            guesses += moves
        elif grid and not _is_move(game, line):
            clues += map(game.read_clue, _ROW.findall(line))
            for part in _ROW.split(_HEADER.sub(" ", line)):
                guesses += [(code, None) for code in _codes_in(game, _as_meant(game, part))]
        elif guesses and _is_clue(game, line):
            clues.append(game.read_clue(line))
        else:
            guesses += [(code, None) for code in codes] or _unread(game, line, unclued)
        if max(len(guesses), len(clues)) > MAX_MOVES:
            raise TooLarge(f"a game is limited to {MAX_MOVES} moves")
    # A header can be a word of the right length, as "Wordle" is for six letters.
    spare = sum(clue is None for _, clue in guesses) == len(clues) + 1
    if grid and spare and reads(game.read_code, lines[0]) and not game.is_legal(lines[0]):
        del guesses[0]
    waiting = [guess for guess, clue in guesses if clue is None]
    if clues and not len(clues) <= len(waiting) <= len(clues) + unclued:
        found = f": {quoted(', '.join(waiting), 200)}" if waiting else ""
        raise Malformed(
            f"each row of clues needs a guess of {game.length} {game.wording.symbol}s, "
            f"but there {'is 1 row' if len(clues) == 1 else f'are {len(clues)} rows'} "
            f"and {counted(len(waiting), 'guess')}{found}"
        )
    rows = iter(clues)
    return [(game.read_guess(guess), clue or next(rows, None)) for guess, clue in guesses]


def _unread(game: Game, line: str, unclued: bool) -> list[tuple[str, Clue | None]]:
    """Moves mixed with guesses, or else a slip, whose error must be about what was meant."""
    words = re.split(",? ", line)
    if unclued and game.alphabet.words and all(w and all(map(is_letter, w)) for w in words):
        return [(word, None) for word in words]
    return [
        (part, None)
        if reads(game.read_code, part) or (unclued and not re.search("[:= ]", part))
        else read_move(game, part)
        for part in filter(None, moves_in(line))
    ]


def _as_meant(game: Game, line: str) -> str:
    """The line, with as few of the words and marks around its guesses dropped as make it read."""

    def is_move(label: str, rest: str) -> bool:
        slipped = " " not in label and (not rest or reads(game.read_clue, rest))
        return not is_label(label) and (slipped or reads(game.read_code, label))

    def unjoined(text: str) -> str:
        words = (w for w in text.split() if w.lower() not in JOINERS or reads(game.read_code, w))
        return " ".join(words).rstrip(",;:")

    # A dot may be a tile, a full stop or part of a guess's number.
    line, stopped = line.strip(), line.strip().removesuffix(".")
    plain = unjoined(without_prose(line, is_move))
    ways = line, unjoined(line), unjoined(stopped), unjoined(without_prose(stopped, is_move))
    return next((way for way in ways if _is_readable(game, way)), plain)


def _is_clue(game: Game, text: str) -> bool:
    return reads(game.read_clue, text) and not game.is_legal(text)


def _is_readable(game: Game, line: str) -> bool:
    mixed = all(reads(game.read_code, p) or reads(read_move, game, p) for p in moves_in(line))
    return mixed or bool(_codes_in(game, line) or _read_moves(game, line))


def _read_moves(game: Game, line: str) -> list[Move]:
    """Empty unless all of the line reads as moves."""
    for parts in moves_in(line), [line]:
        if all(reads(read_move, game, part) for part in parts):
            return [read_move(game, part) for part in parts]
    return []


def lines_of(
    texts: str | Sequence[str], rule: Rule | None = None, blank: bool = False
) -> list[str]:
    text = texts if isinstance(texts, str) else "\n".join(texts)
    if len(text) > _LONGEST_PASTE:
        raise TooLarge(f"this is far more text than the limit of {MAX_MOVES} moves needs")
    # In a game of pegs, Sutom's squares may be symbols.
    text = from_sutom(text) if rule is None or rule.wording.code == "word" else text
    return [line.strip() for line in with_squares(text).split("\n") if blank or line.strip()]


def _has_grid(lines: list[str]) -> bool:
    """Whether there are rows of squares, and more to the text than one move on each line."""
    leads = [_ROW.split(line)[:-1] for line in lines]
    bare = any(len(lead) > 1 or not lead[0].strip(" >") for lead in leads if lead)
    return bare or (any(leads) and any(map(_SCORE.search, lines)))


def _codes_in(game: Game, line: str) -> list[str]:
    """The guesses on a line that holds nothing else, but for a chat's spoiler bars."""
    words = re.sub("[,;|/]" if game.alphabet.words else "[,;|]", " ", line).split()
    if all(reads(game.read_code, word) for word in words):
        return words
    # A header such as "My go" is not a word with a space in it.
    return [line] if not game.alphabet.words and reads(game.read_code, line) else []


def _is_move(game: Game, line: str) -> bool:
    """Whether a line beside a grid is meant as a move, so that a slip in it must not be ignored."""
    guess, colon, clue = line.partition(":")
    return bool(colon) and reads(game.read_code, guess) and not re.search(r"[\s/]", clue)


def moves_in(line: str) -> list[str]:
    """The line, or its parts if each is a guess:clue."""
    parts = [part.rstrip(",;") for part in line.split()]
    moves = [bool(re.fullmatch("[^:]+[:=][^:]+", part)) for part in parts]
    # The last guess of a game to review may have no clue.
    several = any(moves) and all(moves[:-1]) and (moves[-1] or len(parts[-1]) == line.find(":"))
    return parts if several else [line]

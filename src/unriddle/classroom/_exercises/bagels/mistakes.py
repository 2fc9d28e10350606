"""Works out why the clues that a Bagels program gave in one game fit no secret.

The game is played on, to learn the secret from the `fermi` words alone, which few mistakes upset.
Each clue can then be compared with the right one.
"""

from unriddle.classroom._exercises.bagels.playing import (
    DIGITS,
    Move,
    Play,
    engine_game,
    secrets_that_fit,
)
from unriddle.views.marking import Fault

NO_SECRET_FITS = "No secret could give all of these clues. The last is the first that none fits."
FALSE_WIN = "The last guess is taken as a win, but it does not fit the clues that came before."
CLUES_PILE_UP = "The clues of earlier guesses are printed again. Start each guess with none."
SECRET_CHANGES = (
    "The same guess gets another clue later in the game, so the secret does not stay the same. "
    "Scoring may be damaging it, as by crossing off its digits: work on a copy."
)
ZERO_IN_SECRET = "The secret has a 0 in it. Its digits must be from 1 to 9."
MATCHED_TWICE = (
    "A digit is matched twice, which gives a pica too many. Each digit of the secret, and each of "
    "the guess, earns at most one word, and the exact ones are settled first."
)
PICA_MISSING = "A digit that is in the secret at another place does not always get its pica."


def explain_contradiction(play: Play) -> Fault:
    """Return the fault in a game whose last answer is the first that no secret fits."""
    moves = list(play.moves)
    last = moves[-1]
    if last.outcome == "won":
        return Fault(FALSE_WIN, dialogue=play.dialogue())
    if _wins_with_zero(play):
        return Fault(f"{ZERO_IN_SECRET} {NO_SECRET_FITS}", dialogue=play.dialogue(last))
    if play.moves[-1].outcome == "clue" and _repeats_earlier_clues(play):
        return Fault(CLUES_PILE_UP, dialogue=play.dialogue(last))
    for move in moves:
        if play.moves[-1].outcome != "clue":
            break
        again = play.guess(move.guess)
        if again.words and again.outcome != "error" and again.counts != move.counts:
            return Fault(SECRET_CHANGES, dialogue=play.dialogue())

    secret = _learn_secret(play, len(last.guess))
    mistake = _mistake_given(secret, play.moves) if secret else None
    explanation = f"{mistake} {NO_SECRET_FITS}" if mistake else NO_SECRET_FITS
    return Fault(explanation, dialogue=play.dialogue(last))


def _wins_with_zero(play: Play) -> bool:
    """Play on while a secret with a 0 would explain the clues, and return whether one wins."""
    while secrets := secrets_that_fit(play.moves, 1, f"0{DIGITS}"):
        move = play.guess(secrets[0])
        if move.outcome == "won":
            return True
        if move.outcome != "clue":
            break
        if not move.words:  # The program refuses a guess that has a 0.
            play.moves[:] = [earlier for earlier in play.moves if earlier is not move]
            break
    return False


def _repeats_earlier_clues(play: Play) -> bool:
    """Return whether each clue holds all of the one before, even when a guess is typed again."""
    last = play.moves[-1]
    again = play.guess(last.guess)
    counts = [move.counts for move in play.moves]
    never_falls = all(list(column) == sorted(column) for column in zip(*counts, strict=True))
    return never_falls and sum(again.counts) > sum(last.counts)


def _learn_secret(play: Play, length: int) -> str | None:
    """Return the secret, found a place at a time, or None if the program will not let it be."""
    if play.moves[-1].outcome != "clue":
        return None
    base = DIGITS[0] * length
    base_exact, _ = play.guess(base).counts
    secret = ""
    for place in range(length):
        # If no digit from 1 to 9 changes the count, what stands there is none of them.
        found = "0"
        for digit in DIGITS[1:]:
            if play.moves[-1].outcome != "clue":
                return play.moves[-1].guess if play.moves[-1].outcome == "won" else None
            exact, _ = play.guess(base[:place] + digit + base[place + 1 :]).counts
            if exact != base_exact:
                found = digit if exact > base_exact else DIGITS[0]
                break
        secret += found
    # If the fermi words were wrong too, this is not the secret, and so it gets a mere clue.
    if play.moves[-1].outcome == "clue":
        move = play.guess(secret)
        if move.outcome == "clue" and move.words:
            return None
    return secret


def _mistake_given(secret: str, moves: list[Move]) -> str | None:
    """Return the mistakes that account for the clues of these moves, if this was the secret."""
    rules = engine_game(len(secret), f"0{DIGITS}")
    mistakes = [ZERO_IN_SECRET] if "0" in secret else []
    for move in moves:
        if move.outcome != "clue" or not move.words:
            continue
        right = rules.score(move.guess, secret)
        exact, misplaced = move.counts
        shared = sum(move.guess.count(digit) * secret.count(digit) for digit in set(secret))
        if exact != right.exact or misplaced > shared:
            return None
        if misplaced != right.misplaced:
            mistakes.append(MATCHED_TWICE if misplaced > right.misplaced else PICA_MISSING)
    return " ".join(dict.fromkeys(mistakes)) or None

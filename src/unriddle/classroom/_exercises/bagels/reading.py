"""Finds what a Bagels program means, among words of the student's own choosing.

This is copied into the handout's self-check, so it must run on a bare Python 3.8.
"""

import re
from collections.abc import Sequence

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth
    twentieth""".split()  # noqa: SIM905
_NUMBER_OF_WORD = {word: n for words in (_CARDINALS, _ORDINALS) for n, word in enumerate(words)}
_NUMBER_OF_WORD.update(single=1, once=1, twice=2)
_NUMBER = re.compile(rf"\d{{1,9}}|\b(?:{'|'.join(_NUMBER_OF_WORD)})\b")

_SMALL = rf"(?<![\w#])([1-9]|{'|'.join(_CARDINALS[1:10])})(?![a-z\d])"
# "digits 1 to 9" says which digits there are, and not how many.
_DIGIT_RANGE = re.compile(r"\b([01]|one) *(to|through|thru|and|-+|–|\.\.+) *(9|nine)\b")
_STATED_LENGTH = re.compile(
    rf"""{_SMALL} \W{{0,3}} (?:[a-z-]+\ )?? (?:digit|numbers|places|characters)   # a 3-digit number
       | (?:digits|length|size) (?:\ [a-z]+){{0,5}}? [\ :=.]+ {_SMALL}            # digits: 3
    """,
    re.VERBOSE,
)

_ASKS_GUESS_LIMIT = re.compile(r"how many (guess|tries|attempts|turns)")
_ASKS_LENGTH = re.compile(
    r"how (many|long)|(choose|pick|select|enter).{0,20}(length|number of digits)"
)
_PREFERRED_LENGTH = 3
# The other questions that a program may ask before its game, each with a reply.
_OPENING_QUESTIONS = (
    (_ASKS_GUESS_LIMIT, "99"),
    (re.compile(r"difficulty|level|\b1\W* (for|to) [a-z].*\b2\b"), "1"),
    (re.compile(r"\bname\b|who are you|call you|who('s| is) playing"), "Sam"),
    (re.compile(r"(press|hit) .{0,3}(enter|return|any key)\W*(to|when|$)"), ""),
    (re.compile(r"\byes\W+(or\W+)?no\b"), "yes"),
    (re.compile(r"\by\W+(or\W+)?n\b|ready"), "y"),
)

# Clue words may be run together, but "typical" holds none.
_CLUE_WORD = r"fermi|pica|pico|bagels?"
_CLUE_RUN = re.compile(rf"(?<![a-z])(?:{_CLUE_WORD})+(?![a-z])")
# The game's name as a heading, as in "--- Bagels ---".
_TITLE = re.compile(r"\s*([^\w\s])\1\1+\s*bagels\s*\1+\s*")
_COUNTED_CLUE = re.compile(r"\b\d\W{0,3}(fermi|pica)|(fermi|pica)s?\W{1,3}\d\b")
_SAYS_WON = re.compile(
    r"you(?:'ve| have)? (?:w[io]n|got it|guessed it|cracked|solved|found)\b|"
    r"congrat|well done|\btook\b"
)
_OFFERS_NEW_GAME = re.compile(r"play.{0,20}again|another (?:game|round)|new game")
_MENTIONS_COUNT = re.compile(r"correct|right|guess(?:es|ed)|tries|attempts|turns|again|got it")
_SAYS_LOST = re.compile(
    r"out of (?:guess|tries|turns|attempts)|you los[et]|no more guess|"
    r"sorry|better luck|^it was \d+\W*$"
)


def stated_lengths(opening: str) -> list[int]:
    """Return the numbers that a program's opening words may give as the length, likeliest first."""
    text = _DIGIT_RANGE.sub(" ", opening.lower())
    words = [one or other for one, other in _STATED_LENGTH.findall(text)]
    # In another language, it can only be one of the numbers that are there.
    if not words and "digit" not in text and "guess" not in text:
        words = re.findall(_SMALL, text)
    lengths = dict.fromkeys(map(_value_of, words))
    # The rules often speak of "one digit" that is right.
    return sorted(lengths, key=lambda length: length == 1)


def chosen_length(printed: str) -> int | None:
    """Return the length to choose if a program asks for one, within any range that it offers."""
    question = _opening_question(printed)
    if not _ASKS_LENGTH.search(question) or _ASKS_GUESS_LIMIT.search(question):
        return None
    offered = [int(number) for number in re.findall(r"\b[1-9]\b", question)]
    if not offered or min(offered) <= _PREFERRED_LENGTH <= max(offered):
        return _PREFERRED_LENGTH
    return min(offered, key=lambda length: abs(length - _PREFERRED_LENGTH))


def opening_reply(printed: str) -> str | None:
    """Return the reply to a question that comes before the game, or None if a guess is wanted."""
    if length := chosen_length(printed):
        return str(length)
    last_line = _opening_question(printed)
    for question, reply in _OPENING_QUESTIONS:
        if question.search(last_line):
            # A program may accept "Yes" only as it spells it.
            spellings = re.findall(rf"(?i)\b{reply}\b", printed) if reply.startswith("y") else []
            return str(spellings[-1]) if spellings else reply
    return None


def _opening_question(printed: str) -> str:
    """Return a program's last line in small letters, or "" if that asks for a guess."""
    last_line = printed.lower().strip().rpartition("\n")[2]
    if "guess" in last_line and not re.search(r"how many|ready|to (start|begin)", last_line):
        return ""
    return last_line


def news_in(printed: str, opening: str, earlier_guesses: Sequence[str], guess: str) -> str:
    """Return what a program said about a guess, in small letters.

    That leaves out its prompt, which may explain the clue words, and any list of earlier guesses.
    """
    lines = [line for line in printed.lower().splitlines() if line.strip()]
    opening_lines = [line for line in opening.lower().splitlines() if line.strip()]
    while lines and opening_lines and _is_same_line(lines[-1], opening_lines.pop()):
        lines.pop()
    untitled = [line for line in lines if not _TITLE.fullmatch(line)]
    if any(map(clue_words, untitled)):
        lines = untitled
    # A short guess could be any other number, such as the count of guesses.
    earlier = {code for code in earlier_guesses if code != guess and len(code) > 1}
    about_guess = [line for line in lines if guess in re.findall(r"\d+", line)]
    lists_earlier = [line for line in lines if earlier & set(re.findall(r"\d+", line))]
    if any(map(clue_words, lists_earlier)) or len(list(filter(clue_words, about_guess))) > 1:
        # On such a board, the last row with this guess is the new one.
        rows = [line for line in about_guess if clue_words(line)]
        others = [line for line in lines if line not in rows and line not in lists_earlier]
        lines = [*rows[-1:], *(line for line in others if not (rows and clue_words(line)))]
    return "\n".join(lines)


def clue_words(news: str) -> list[str]:
    """Return the clue words in a text of small letters, in order and as they are spelled."""
    return [word for run in _CLUE_RUN.findall(news) for word in re.findall(_CLUE_WORD, run)]


def gives_counts(news: str) -> bool:
    """Return whether a clue is given as numbers, as in "0 fermi, 2 pica"."""
    return len(_COUNTED_CLUE.findall(news)) == 2 and clue_words(news) == ["fermi", "pica"]


def is_bare_clue(line: str) -> bool:
    """Return whether a line of small letters has clue words and no others."""
    return bool(clue_words(line)) and not re.search("[a-z]", _CLUE_RUN.sub("", line))


def says_won(news: str) -> bool:
    """Return whether a program that goes on running has declared the game won."""
    return bool(_SAYS_WON.search(news))


def offers_new_game(news: str) -> bool:
    """Return whether a program that goes on running has finished its game."""
    return bool(_OFFERS_NEW_GAME.search(news))


def may_say_won(news: str) -> bool:
    """Return whether a text that holds no clue could be about a win."""
    return bool(_MENTIONS_COUNT.search(news)) and bool(numbers_in(news))


def says_lost(news: str) -> bool:
    """Return whether a program has ended the game at a limit of its own on guesses."""
    return bool(_SAYS_LOST.search(news))


def numbers_in(news: str) -> set[int]:
    """Return the numbers in a text of small letters, whether in figures or in words."""
    return set(map(_value_of, _NUMBER.findall(news)))


def _value_of(number: str) -> int:
    return _NUMBER_OF_WORD[number] if number in _NUMBER_OF_WORD else int(number)


def _is_same_line(line: str, opening_line: str) -> bool:
    """Return whether a line that is no bare clue repeats an opening one, but for its numbers."""
    return (
        not is_bare_clue(line)
        and re.sub(r"\d+", "", line).strip() == re.sub(r"\d+", "", opening_line).strip()
    )

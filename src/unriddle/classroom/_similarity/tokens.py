"""Reduces code to the tokens that survive a disguise.

Comments, docstrings, layout and most punctuation are dropped. All strings become one token, and so
do all the names that a student is free to choose. Keywords, operators, numbers and the names of
library functions stay as they are.
"""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from pygments import token  # type: ignore[import-untyped]
from pygments.lexer import Lexer  # type: ignore[import-untyped]
from pygments.lexers import find_lexer_class_by_name, find_lexer_class_for_filename  # type: ignore[import-untyped]

from unriddle.classroom._similarity.model import CodeFile

ANY_NAME = "<name>"
ANY_STRING = "<string>"

# Longer files are data rather than a student's writing, and some lexers are very slow on them.
MAX_FILE_CHARACTERS = 200_000

# These can often be added or removed with no change of meaning, as formatters do.
_OPTIONAL_PUNCTUATION = frozenset("(){},;:.\\")


class Tokens(NamedTuple):
    """The tokens of one file, and the number of the line that each is on."""

    words: list[str]
    lines: list[int]


class _Kind(Enum):
    IGNORED = auto()
    STRING = auto()
    SYMBOLS = auto()
    DEFINITION = auto()
    BUILTIN = auto()
    NAME = auto()
    OTHER = auto()


class _Lexeme(NamedTuple):
    kind: _Kind
    text: str
    line: int


def split_lines(text: str) -> list[str]:
    """Return the lines as an editor numbers them. `str.splitlines` also splits at form feeds."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def tokenize(files: Sequence[CodeFile]) -> list[Tokens]:
    """Return the tokens of each of one student's files. A file of no known language has none."""
    lexed = [_lex(file) for file in files]
    defined = {text for lexemes in lexed for kind, text, _ in lexemes if kind is _Kind.DEFINITION}
    return [_normalize(lexemes, defined) for lexemes in lexed]


def _lex(file: CodeFile) -> list[_Lexeme]:
    """Return the pieces of a file other than its comments, docstrings and spaces."""
    path = PurePosixPath(file.name)
    suffix = ".py" if path.suffix.lower() == ".ipynb" else path.suffix
    # A look-up takes milliseconds, so files share one by their suffix.
    name = f"file{suffix}" if suffix else path.name
    lexer = _lexer_for(name) or _lexer_for(name.lower())
    if lexer is None:
        return []
    lexemes = []
    line = 1
    for token_type, text in lexer.get_tokens(file.text[:MAX_FILE_CHARACTERS]):
        kind = _kind_of(token_type)
        if kind is not _Kind.IGNORED and not text.isspace():
            lexemes.append(_Lexeme(kind, text, line))
        line += text.count("\n")
    return lexemes


@cache
def _lexer_for(name: str) -> Lexer | None:
    # The search by name loads every plugin of Pygments, which takes longer than marking a student.
    is_python = name.endswith(".py")
    lexer_class = (
        find_lexer_class_by_name("python") if is_python else find_lexer_class_for_filename(name)
    )
    if lexer_class is None:
        return None
    # Leading blank lines must stay, for the line numbers.
    lexer: Lexer = lexer_class(stripnl=False)
    return lexer


@cache
def _kind_of(token_type: tuple[str, ...]) -> _Kind:
    """Return how to treat one of Pygments' types of token."""
    kinds = (
        (token.Comment, _Kind.IGNORED),
        (token.Text, _Kind.IGNORED),
        (token.String.Doc, _Kind.IGNORED),
        (token.String, _Kind.STRING),
        (token.Operator.Word, _Kind.OTHER),
        (token.Operator, _Kind.SYMBOLS),
        (token.Punctuation, _Kind.SYMBOLS),
        (token.Name.Function, _Kind.DEFINITION),
        (token.Name.Class, _Kind.DEFINITION),
        (token.Name.Builtin, _Kind.BUILTIN),
        (token.Name, _Kind.NAME),
    )
    return next((kind for parent, kind in kinds if token_type in parent), _Kind.OTHER)


def _normalize(lexemes: list[_Lexeme], defined: set[str]) -> Tokens:
    """Return a file's tokens, given the names of the student's functions and classes."""
    words: list[str] = []
    lines: list[int] = []
    edge = _Lexeme(_Kind.IGNORED, "", 0)
    padded = [edge, *lexemes, edge]
    for before, (kind, text, line), after in zip(padded, lexemes, padded[2:], strict=False):
        if kind is _Kind.SYMBOLS:
            # One at a time, as some lexers join symbols that have no space between them.
            for symbol in text:
                if symbol not in _OPTIONAL_PUNCTUATION:
                    words.append(symbol)
                    lines.append(line)
            continue
        if kind is _Kind.STRING:
            # A string comes in pieces: its quotes, its escapes and the text between them.
            if before.kind is _Kind.STRING:
                continue
            word = ANY_STRING
        elif kind is _Kind.OTHER:
            word = text.strip()
        else:
            may_be_library = kind is _Kind.BUILTIN or before.text == "."
            is_library_call = may_be_library and after.text.startswith("(") and text not in defined
            word = text if is_library_call else ANY_NAME
        words.append(word)
        lines.append(line)
    return Tokens(words, lines)

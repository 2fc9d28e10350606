"""Several boards as one view, and what is said of them."""

from collections.abc import Sequence
from dataclasses import replace

from unriddle.model import Game, Mark, Position, Secrets, Status
from unriddle.util.text import counted, listed
from unriddle.views.board import BoardState, Key, Row, View, known_marks, row_of, view_of
from unriddle.views.phrases import remain

_ABSENT, _PADDING, _MISSED = "⬜", "⬛", "🟥"
_LISTED = 2
_TELLING: tuple[Mark, ...] = "exact", "misplaced", "absent"


def position_view(
    position: Position,
    status: Status = "playing",
    messages: Sequence[str] = (),
    *,
    secrets: Secrets | None = None,
    share: str | None = None,
    edited: bool = False,
) -> View:
    """As `view_of`, for any number of boards."""
    secret = ", ".join(secrets) if secrets else None
    if len(position.boards) == 1:
        return view_of(position.board, status, messages, secret=secret, share=share, edited=edited)
    game = position.game
    whole = view_of(position.longest, status, messages, share=share)
    states = [
        BoardState(
            "won" if each.won and board not in position.faulty else whole.status,
            secrets[board] if secrets else position.found.get(board),
            known_marks(each),
            _left(position, board) if edited else "",
        )
        for board, each in enumerate(position.boards)
    ]

    def row(turn: int) -> Row:
        each = [
            row_of(game, p.moves[turn], edited=edited) if turn < len(p.moves) else None
            for p in position.boards
        ]
        move, bare = position.moves[turn], whole.rows[turn]
        clues = [f"board {board}: {one.said}" for board, one in enumerate(each, 1) if one]
        spoken = f"{game.alphabet.shown(move.guess)}, " + "; ".join(clues)
        return Row(
            move.guess, bare.symbols, bare.labels, move.written, None, 0, 0, "", spoken, [], each
        )

    def key(one: Key) -> Key:
        """Only a symbol that no open board has is absent."""
        marks = {state.marks.get(one.symbol) for state in states if state.status != "won"}
        telling = _TELLING[: 2 if None in marks else 3]
        return replace(one, mark=next((mark for mark in telling if mark in marks), None))

    return replace(
        whole,
        title=f"{whole.title} on {game.boards} boards",
        rows=list(map(row, range(len(whole.rows)))),
        keyboard=[list(map(key, keys)) for keys in whole.keyboard],
        secret=secret,
        boards=states,
    )


def one_board(view: View, board: int) -> View:
    rows = [row for each in view.rows if (row := each.boards[board])]
    state = view.boards[board]
    return replace(view, rows=rows, status=state.status, secret=state.secret, boards=[])


def secrets_were(game: Game, secrets: Secrets) -> str:
    noun, shown = game.wording.code, listed(map(game.alphabet.shown, secrets))
    return f"The {noun}s were {shown}." if len(secrets) > 1 else f"The {noun} was {shown}."


def remain_on(position: Position) -> str:
    """Such as "3 and 12 words remain on boards 1 and 4"."""
    if len(position.boards) == 1:
        return remain(position.game, position.remaining)
    if position.won:
        return "Every board is won"
    noun, sizes = (
        position.game.wording.code,
        {b + 1: len(left) for b, left in position.listings.items()},
    )
    if empty := [str(board) for board, size in sizes.items() if not size]:
        return f"No {noun} fits the clues of {_boards(empty)}{_clash(position)}"
    if len(sizes) > _LISTED or not position.moves:
        least, most = min(sizes.values()), max(sizes.values())
        each = f"{least:,} to " * (least < most) + counted(most, noun)
        return f"{len(sizes)} boards are open, with {each} each"
    left = f"{noun} remains" if list(sizes.values()) == [1] else f"{noun}s remain"
    counts = listed(f"{size:,}" for size in sizes.values())
    return f"{counts} {left} on {_boards(list(map(str, sizes)))}"


def shared_grid(position: Position) -> list[str]:
    """Each board's winning turn, and then the boards in pairs, as Quordle has them."""
    rule, every = position.game.rule, position.boards
    pairs = [every[start : start + 2] for start in range(0, len(every), 2)]
    lines = [" ".join(_keycaps(len(p.moves)) if p.won else _MISSED for p in pair) for pair in pairs]
    tiles = rule.style == "tiles"
    padding, gap = (_PADDING * rule.length, " ") if tiles else ("-", " | ")
    for pair in pairs:
        columns = [[rule.share(clue) for _, clue in each.moves] for each in pair]
        columns = [[row.replace(_PADDING, _ABSENT) if tiles else row for row in c] for c in columns]
        lines.append("")
        for turn in range(max(map(len, columns))):
            lines.append(gap.join(c[turn] if turn < len(c) else padding for c in columns))
    return lines


def _keycaps(number: int) -> str:
    return "".join(f"{digit}\ufe0f\u20e3" for digit in str(number))


def _left(position: Position, board: int) -> str:
    if (left := position.listings.get(board)) is None:
        return ""
    if len(left) == 1:
        return f"only {position.game.alphabet.shown(left[0])}"
    return f"{len(left):,} left" if len(left) else "nothing fits"


def _boards(numbers: list[str]) -> str:
    return f"board{'s' * (len(numbers) > 1)} {listed(numbers)}"


def _clash(position: Position) -> str:
    taken = any(
        not len(e) and not position.boards[b].contradicted for b, e in position.listings.items()
    )
    return ", but for another board's secret, and the secrets differ" * taken

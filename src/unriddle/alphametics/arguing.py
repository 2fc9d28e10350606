"""Builds the whole argument for a sum, with cases, and drops the steps that it does not need."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from unriddle.alphametics.addition import Addition, members
from unriddle.alphametics.reasoning import Deduction, Knowledge, Reasoner

_DEEPEST = 200

# The unknowns that were split on, and the one value supposed for each.
Case = tuple[tuple[int, int], ...]


class Told(NamedTuple):
    case: Case
    move: Deduction
    before: Knowledge
    after: Knowledge


@dataclass
class _Needs:
    """What later steps take for granted."""

    allowed: list[int]  # The most values that each unknown may still have.
    cited: set[int] = field(default_factory=set)  # The letters whose digits they use.


@dataclass
class _Strand:
    moves: list[Deduction]
    needs: _Needs
    cases: list["_Strand"]
    solved: bool
    finished: bool


class Argument:
    def __init__(self, addition: Addition, budget: float = inf, max_steps: float = inf) -> None:
        self.addition, self.reasoner = addition, Reasoner(addition)
        self.budget, self._room = budget, max_steps
        self.refuted = 0  # Every case of a split but the last.

    def whole(self) -> tuple[Iterator[Told], bool]:
        """The steps in order, and whether they reach the end."""
        root = self._explore(self.reasoner.start, None, 0)
        return self._tell(root, (), self.reasoner.start), root.finished

    def cases(self, most: int) -> int:
        """How many cases the whole argument rules out; or some number past `most`."""
        count, waiting = 0, [self.reasoner.start]
        while waiting and count <= most:
            last, so_far = self._follow(waiting.pop(), None)[-1]
            if last.reason == "split":
                count += last.kept.bit_count() - 1
                supposed = (Deduction("case", last.unknown, 1 << n) for n in members(last.kept))
                waiting += [self.reasoner.after(so_far, move) for move in supposed]
        return count

    def next_digit(self) -> list[Told]:
        """The steps to the first digit that follows; or else to where they stop."""
        trail = self._follow(self.reasoner.start, None, first_digit=True)
        needs = _Needs(list(self.addition.start))
        moves = self._pruned(trail, needs)
        return list(self._tell(_Strand(moves, needs, [], False, True), (), self.reasoner.start))

    def _follow(
        self, so_far: Knowledge, move: Deduction | None, first_digit: bool = False
    ) -> list[tuple[Deduction, Knowledge]]:
        """Each move up to a contradiction, solution or split, with how things stood before it."""
        trail = []
        while self.reasoner.work <= self.budget:
            move = move or self.reasoner.next(so_far)
            trail.append((move, so_far))
            digit = move.unknown < self.addition.digits and move.kept.bit_count() == 1
            if _ends(move) or (first_digit and digit):
                break
            so_far, move = self.reasoner.after(so_far, move), None
        return trail

    def _explore(self, start: Knowledge, opening: Deduction | None, depth: int) -> _Strand:
        trail = self._follow(start, opening) if self._room > 0 and depth < _DEEPEST else []
        needs = _Needs(list(self.addition.start))
        if not trail or not _ends(trail[-1][0]):
            return _Strand([move for move, _ in trail], _Needs(list(start.left)), [], False, False)
        last, so_far = trail[-1]
        cases: list[_Strand] = []
        if last.reason == "split":
            self.refuted += last.kept.bit_count() - 1
            for bit in members(last.kept):
                case = self._explore(so_far, Deduction("case", last.unknown, 1 << bit), depth + 1)
                cases.append(case)
                needs.allowed = list(map(int.__and__, needs.allowed, case.needs.allowed))
                needs.cited |= case.needs.cited
                if not case.finished:
                    break
            # Wrong cases go first, so that the right one can be what is left.
            cases.sort(key=lambda case: (not case.finished, case.solved))
        finished = all(case.finished for case in cases)
        moves = self._pruned(trail, needs)
        self._room -= len(moves)
        solved = last.reason == "solution" or any(case.solved for case in cases)
        return _Strand(moves, needs, cases, solved, finished)

    def _pruned(self, trail: list[tuple[Deduction, Knowledge]], needs: _Needs) -> list[Deduction]:
        """The moves that the last one and `needs` rest on. `needs` becomes what those do."""
        addition, kept = self.addition, []
        allowed, letters = needs.allowed, range(addition.letters)
        for move, (left, _) in reversed(trail):
            unknown, last = move.unknown, move is trail[-1][0]
            if move.reason == "solution":
                allowed[: addition.digits] = left[: addition.digits]
                needs.cited.update(letters)
                kept.append(move)
                continue
            places = unknown in letters and move.kept.bit_count() == 1
            takes = places and any(
                left[n] & move.kept & ~allowed[n] for n in letters if n != unknown
            )
            whole = last or takes or move.reason == "case" or (places and unknown in needs.cited)
            if not whole and not left[unknown] & ~allowed[unknown]:
                continue
            kept.append(move)
            goal = move.kept if whole else allowed[unknown]
            if places and goal == move.kept:
                for letter in letters:
                    allowed[letter] |= move.kept & addition.start[letter]
                needs.cited.discard(unknown)
            allowed[unknown] = addition.start[unknown]
            if move.reason != "case":
                self._require(move, left, goal, needs)
        return kept[::-1]

    def _require(self, move: Deduction, left: tuple[int, ...], goal: int, needs: _Needs) -> None:
        """Notes the least that the move must be told, to leave no more than `goal`."""
        loose, start = list(left), self.addition.start

        def loosen(unknown: int, values: int) -> bool:
            loose[unknown] |= values
            if not self.reasoner.again(move, loose) & ~goal:
                return True
            loose[unknown] &= ~values
            return False

        for unknown in dict.fromkeys(move.about):
            # A known value is always used, since working is easier to follow with numbers in it.
            if left[unknown].bit_count() == 1 and move.reason != "last digit":
                needs.cited.add(unknown)
            elif (gone := start[unknown] & ~left[unknown]) and not loosen(unknown, gone):
                for bit in members(gone)[: self.addition.puzzle.base]:
                    loosen(unknown, 1 << bit)
            needs.allowed[unknown] &= loose[unknown]

    def _tell(self, branch: _Strand, case: Case, so_far: Knowledge) -> Iterator[Told]:
        """Works each move out again, since those before it may have been dropped."""
        for move in branch.moves:
            before = so_far.left[move.unknown]
            if move.reason == "case":
                case = (*case, (move.unknown, move.kept))
            elif move.reason not in ("last case", "split", "solution"):
                move = move._replace(kept=self.reasoner.again(move, so_far.left))
                stated = move.unknown in so_far.placed or move.reason != "last digit"
                if move.kept == before and before and stated:
                    continue
            after = so_far if _ends(move) else self.reasoner.after(so_far, move)
            yield Told(case, move, so_far, after)
            so_far = after
        for each in branch.cases:
            alone = not any(other.solved for other in branch.cases[:-1])
            if each is branch.cases[-1] and branch.finished and alone:
                each.moves[0] = each.moves[0]._replace(reason="last case")
            yield from self._tell(each, case, so_far)


def _ends(move: Deduction) -> bool:
    return not move.kept or move.reason in ("split", "solution")

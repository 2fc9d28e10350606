"""Reads arithmetic that is laid out in columns, where *, x and . may each mean several things."""

import re
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from unriddle.alphametics.figures import Figure, SumRow
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import counted, display_width

_SYMBOL = r"[^-+×/%^()=<>!√∛∜|\\\s]"
_WORD = rf"{_SYMBOL}(?:\s*+{_SYMBOL})*+"
_RULE = re.compile(r"\s*+(?:[+┌]?[-_ ]{3,}+|[-_]{2}|={3,})\s*+")
_BRACKETED = re.compile(
    rf"\s*+({_WORD})\s*+(?:[)|]|/(?=.*\\))\s*+({_WORD})(?:\s*+[(\\]\s*+({_WORD}))?\s*+"
)
_STATED = re.compile(rf"\s*+({_WORD})\s*+/\s*+({_WORD})\s*+=\s*+({_WORD})\s*+")
_TIMES = "×*·xXхХ"  # The last two are Cyrillic.
_PLACE_HOLDERS = re.compile(r"(?<=[^-\s])-++(?=\s*$)")
_REMAINDER = re.compile(r"(.+?)(?:\s+R\s*|\s*r\.?\s*)(\S+)")


class _Typed(NamedTuple):
    sign: str
    text: str
    edge: int  # The column of text at which it ends.


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))


def starts_division(lines: list[str]) -> bool:
    """Whether the first line is like 7 ) 861, or like 861 / 7 = 123 with working under it."""
    if _BRACKETED.fullmatch(lines[0]):
        return True
    worked = len(lines) > 2 and is_rule(lines[2]) and re.fullmatch(rf"[-\s]*+{_WORD}\s*+", lines[1])
    return bool(worked and _STATED.fullmatch(lines[0]))


def read_layout(lines: list[str]) -> Figure | str:
    """The rows, with ? for each unknown digit; or one equation, if a row is more than a number."""
    return _Layout(lines).read()


class _Layout:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        rows = [line for line in lines if not is_rule(line)]
        self.text = text = "\n".join(rows)
        apart = rf"{_SYMBOL}[^\S\n]+{_SYMBOL}"
        # Whether it is typed like S E N D, so that one space is no gap.
        self.spaced = not re.search(_SYMBOL * 2, text) and re.search(
            apart, f"{rows[0]}\n{rows[-1]}"
        )
        gaps = re.findall(r"(?<=\S)[^\S\n]+(?=\S)", f"{rows[0]}\n{rows[-1]}") if self.spaced else []
        self.gap = rf"\s{{{1 + min(map(len, gaps), default=0)}}}"  # Wider than within a number.
        self.marks = "*·." + "x" * (not any(c.islower() for c in set(text) - {"x"}))

    def read(self) -> Figure | str:
        for n in range(min(3, len(self.lines))):
            if starts_division(self.lines[n : n + 3]):
                return self._division(n)
        parts = [list(part) for ruled, part in groupby(self.lines, is_rule) if not ruled]
        if len(parts) == 1:
            raise Malformed("the layout has no total under its line")
        if len(parts[-1]) > 1:
            raise Malformed(
                f"{quoted(parts[-1][1].strip())} follows the total of a layout; "
                "draw a line above the total, and leave an empty one before another layout"
            )
        if len(parts) > 2:
            self._find_capital_marks()
        head, *rest = [self._signed(part) for part in parts]
        if len(head) == len(rest) == 2 and head[1].sign == "×":  # A dash may hold a row's place.
            rest[0] = self._signed([_PLACE_HOLDERS.sub(_zeros, line) for line in parts[1]])
        if len(head) == 1 and len(rest) == 2:  # Both factors on one line.
            factors = re.split(r"\s*×\s*|\s[*·xX]\s", head[0].text)
            head = [_Typed("×" * n, factor, 0) for n, factor in enumerate(factors)]
        if (
            len(head) == len(rest) == 2
            and head[1].sign in ("", "×")
            and self._multiplies(head, rest)
        ):
            return self._multiplication(head, rest[0], rest[1][0])
        return self._short(head, rest)

    def _find_capital_marks(self) -> None:
        """In long working, an X that fills most places cannot be one digit."""
        letters = Counter(c for c in self.text if c.isalpha() or c in "?*·.")
        self.marks += "X" * (2 * letters["X"] > letters.total())

    def _signed(self, lines: list[str]) -> list[_Typed]:
        """Splits off each sign that is surely one. Some schools write it on the right."""
        gap, rows, waiting = self.gap, [], ""
        for n, line in enumerate(lines):
            text, sign = line.strip(), waiting
            first = re.match(rf"[-+×/%^=]|[{_TIMES}](?={gap})", text) if n else None
            if first := first or re.match("[=+]", text):
                sign, text = first[0], text[1:].strip()
            last = re.search(rf"(?:[-+×/%^]|(?<={gap})[{_TIMES}])$", text)
            waiting, text = (last[0], text[:-1].strip()) if last else ("", text)
            if n == len(lines) - 1 and waiting:
                sign = waiting
            edge = display_width(line[: line.rindex(text) + len(text)])
            rows.append(_Typed("×" if sign and sign in _TIMES else sign, text, edge))
        return rows

    def _word(self, text: str) -> str | None:
        """None if the text is more than one number, as 2*TWO is."""
        if not re.fullmatch(_WORD if self.spaced else f"{_SYMBOL}++", text):
            return None
        if re.fullmatch(r"\d++\*[^\W\d]{2,}", text) and "x" not in text:
            return None
        return "".join("?" if c in self.marks else c for c in text if not c.isspace())

    def _number(self, text: str) -> str:
        if word := self._word(text):
            return word
        raise Malformed(f"each row of this layout must be one number, and {quoted(text)} is not")

    def _short(self, head: list[_Typed], rest: list[list[_Typed]]) -> Figure | str:
        """A sum or product, whose total may start another."""
        bare = [row for row in head[1:] if not row.sign]
        if len(bare) == len(head) - 1:
            head = self._with_tight_signs(head)
        elif self.text.count("*") == len(bare) and all(
            re.fullmatch(r"\*[^\W\d]+", r.text) for r in bare
        ):
            # Every other row has its sign, so these must too.
            head[1:] = [row if row.sign else _Typed("×", row.text[1:], 0) for row in head[1:]]
        rows = []
        for part in head, *rest:
            usual = "×" if any(row.sign == "×" for row in part) else "+"
            rows.append(part[0]._replace(sign="=" * (part is not head)))
            rows += [row._replace(sign=row.sign or usual) for row in part[1:]]
        points = {"".join(row.text.split())[::-1].find(".") for row in rows}
        if len(points) == 1 and min(points) > 0 and self.text.count(".") == len(rows):
            raise Malformed(
                "the dots may be decimal points or unknown digits; leave them out, or write ?"
            )
        signs = [row.sign.replace("×", "*") for row in rows]
        if len(rest) > 1 or (len(head) > 1 and all(self._word(row.text) for row in rows)):
            return [SumRow(s, self._number(row.text)) for s, row in zip(signs, rows, strict=True)]
        pairs = zip(signs, rows, strict=True)
        return " ".join(f"{sign} {self._word(row.text) or row.text}" for sign, row in pairs).strip()

    def _with_tight_signs(self, rows: list[_Typed]) -> list[_Typed]:
        """Rows with no sign at all may have a times sign that touches its number, as x4 does."""
        for mark in _TIMES[1:]:
            starting = [n for n, row in enumerate(rows) if n and row.text[:-1].startswith(mark)]
            ending = [n for n, row in enumerate(rows) if mark == "*" and row.text[1:].endswith("*")]
            if not (chosen := starting or ending):
                continue
            bare = {n: rows[n].text.strip(mark).strip() for n in chosen}
            if mark not in self.marks and re.search(r"[^\d?\s]", "".join(bare.values())):
                continue
            if self.text.count(mark) == len(chosen):
                return [_Typed("×", bare.get(n, row.text), 0) for n, row in enumerate(rows)]
            if mark in self.marks and starting and len(rows) == 2:
                raise Malformed(
                    f"the first {mark} of {quoted(rows[1].text)} may be a times sign or an unknown "
                    "digit; write + or × before that row"
                )
        return rows

    def _multiplies(self, head: list[_Typed], rest: list[list[_Typed]]) -> bool:
        """Whether the rows between the lines are partial products, not a total and more."""
        signs = {row.sign for row in rest[0]}
        if head[1].sign:
            return signs <= {""} or (signs <= {"", "+"} and len(head[1].text) > 1)
        return signs <= {""} or (signs <= {"", "+"} and head[1].text[0] in _TIMES)

    def _multiplication(self, head: list[_Typed], partials: list[_Typed], total: _Typed) -> Figure:
        number, text = self._number(head[0].text), head[1].text
        words = [self._number(row.text) for row in partials]
        shifts = _shifts([total.edge - row.edge for row in partials], total.text)
        shifts *= not _is_flush_left(self.lines)
        if not head[1].sign and text[0] in _TIMES and text[1:]:
            too_long = shifts and max(shifts) == len(self._number(text)) - 2 >= len(shifts) - 1
            if too_long or self.text.count(text[0]) == 1:
                text = text[1:].strip()
        multiplier = self._number(text)
        places = _places(multiplier, "multiplier", len(words), shifts)
        if places != shifts:
            places.reverse()
            longest = max(len(word) + place for word, place in zip(words, places, strict=True))
            sure = (bool(shifts) and not any(shifts)) or longest > len(self._number(total.text))
            fills = _fills_places(number, words, places, sure)
            shifts = [0] * len(places) if fills else places
        rows = [SumRow("", number), SumRow("*", multiplier)]
        for n, (word, shift, place) in enumerate(zip(words, shifts, places, strict=True)):
            rows.append(SumRow("" if n else "=", word, shift, place=place))
        return [*rows, SumRow("=", self._number(total.text))]

    def _division(self, start: int) -> Figure:
        self._find_capital_marks()
        above = [line.strip() for line in self.lines[:start] if not is_rule(line)]
        if found := _BRACKETED.fullmatch(self.lines[start]):
            divisor, dividend, beside = found.groups()
        else:
            dividend, divisor, beside = re.split("[/=]", self.lines[start])
        quotients = above + [beside] * bool(beside)
        if len(quotients) != 1:
            raise Malformed("a long division needs one quotient: above it, or as in 7 ) 861 ( 123")
        lines = [line.rstrip() for line in self.lines[start + 1 :] if line.strip("-_= ")]
        # Each product may have a minus sign.
        words = [self._number(line.lstrip("-= ")) for line in lines]
        left_over = words[-1] if len(words) % 2 == 0 and words else ""
        quotients[0] = self._without_remainder(quotients[0], left_over)
        quotient, top, side = (self._number(t.strip()) for t in (*quotients, dividend, divisor))
        first = len(quotient.lstrip("0")) - 1
        if first >= len(top):
            raise Malformed("the quotient has more digits than the number that is divided")
        rows = [SumRow("", quotient), SumRow("=", top, divisor=side)]
        if not words:
            return rows
        edges = [display_width(line) for line in lines[::2]]
        shifts = [first + n for n in _shifts([edges[0] - edge for edge in edges], dividend.strip())]
        lined_up = not _is_flush_left(self.lines[start:])
        if lined_up and len(set(edges)) < len(edges) and words[0].endswith("0" * first or "-"):
            raise Malformed(
                "leave out the zeros that fill up each product, and bring digits down one at a time"
            )
        in_order = lined_up and shifts == sorted(shifts, reverse=True)
        places = _places(quotient, "quotient", len(edges), shifts * in_order)
        for n, word in enumerate(words):
            place = [*places, 0][(n + 1) // 2]
            rows.append(SumRow("=", word, place) if n % 2 else SumRow("-", word, place, "", place))
        return rows

    def _without_remainder(self, quotient: str, last_row: str) -> str:
        found = _REMAINDER.fullmatch(quotient.strip())
        if not found or sum(map(str.isalpha, self.text.replace("x", ""))) > 1:
            return quotient  # Among other letters, it is one of them.
        if "?" in last_row or self._word(found[2]) != last_row:
            raise Malformed("write the remainder only as the last row, not beside the quotient")
        return found[1]


def _zeros(dashes: re.Match[str]) -> str:
    return "0" * len(dashes[0])


def _is_flush_left(lines: list[str]) -> bool:
    """Whether their indentation was lost, as it is in pasting."""
    return len({len(line) - len(line.lstrip()) for line in lines if not is_rule(line)}) == 1


def _shifts(offsets: list[int], sample: str) -> list[int]:
    """Offsets in columns of text as numbers of digits; none if they do not line up."""
    starts = [display_width(sample[: found.start()]) for found in re.finditer(r"\S", sample[:20])]
    pitch = max(1, min((after - before for before, after in pairwise(starts)), default=1))
    return [] if any(offset % pitch for offset in offsets) else [n // pitch for n in offsets]


def _places(digits: str, what: str, count: int, drawn: list[int]) -> list[int]:
    """The digit that each product belongs to: as they are drawn, or else from the left."""
    every = count == len(digits)  # Some schools write a row of zeros.
    possible = [n for n, digit in enumerate(digits[::-1]) if every or digit != "0"][::-1]
    needed = {n for n in possible if digits[-1 - n].isdecimal()} | set(possible[:1])
    if len(set(drawn)) == count and needed <= set(drawn) <= set(possible):
        return drawn
    if count == len(possible):
        return possible
    if count == len(needed):
        return sorted(needed, reverse=True)
    found = f"the working has {counted(count, 'product')} for the {what} {quoted(digits)}"
    if len(needed) < count < len(possible):
        raise Malformed(f"{found}; line up the rows to show which of its digits is 0")
    raise Malformed(f"{found}; each digit but 0 has one")


def _fills_places(number: str, words: list[str], places: list[int], sure: bool) -> bool:
    """Whether partial products that are not shifted have their last zeros written in."""
    pairs = [(word, place) for word, place in zip(words, places, strict=True) if place]
    tails = "".join(word[-place:] for word, place in pairs)
    if re.search("[1-9]", tails) or any(len(word) - place < len(number) for word, place in pairs):
        return False
    if sure or any(len(word) > len(number) + 1 for word, _ in pairs):
        return True
    if tails and not tails.strip("0"):
        raise Malformed("a partial product ends in 0; line up the rows to show if it is shifted")
    return False

"""Pairs each report with its student's row of a gradebook, and with no row if there is doubt.

A report joins on its ID, which may be the site's own or a login. Failing that it joins on its name,
but only if that fits exactly one row.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from unriddle.classroom._exports.layout import Student
from unriddle.classroom._exports.table import plain
from unriddle.util.text import is_letter, lower_case
from unriddle.views.marking import Report

# A name with more words than this is looked up only in its first few orders.
_MAX_NAME_WORDS = 10


class Pair(NamedTuple):
    """A report and its student, and whether an ID joined them or only a name."""

    report: Report
    student: Student
    by_id: bool


class _Roster:
    """A gradebook's students, indexed by ID and by name. The sets hold their places in the list."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._by_id: defaultdict[str, set[int]] = defaultdict(set)
        self._by_name: defaultdict[str, set[int]] = defaultdict(set)
        for place, student in enumerate(students):
            logins = [*student.logins, *(login.partition("@")[0] for login in student.logins)]
            for key in filter(None, map(plain, [student.id, *logins])):
                self._by_id[key].add(place)
            # Work in a plain folder may be named after a login.
            for key in filter(None, map(_name_key, [*_name_orders(student.name), *logins])):
                self._by_name[key].add(place)

    def with_id(self, report: Report) -> set[int]:
        return self._by_id[plain(report.id or "")]

    def with_name(self, report: Report) -> set[int]:
        return self._by_name[_name_key(report.name)]


def join(reports: Sequence[Report], students: Sequence[Student]) -> tuple[list[Pair], list[str]]:
    """Return the pairs, and a notice for each report that has no row or has one by name only."""
    roster = _Roster(students)
    # Where the IDs are this gradebook's, an unknown one is someone else's, even under a known name.
    shares_ids = any(roster.with_id(report) for report in reports)
    notices = []
    if not shares_ids and any(report.id for report in reports):
        notices.append(
            "no ID of the work is in the gradebook; check that both are from the same assignment"
        )

    claims: defaultdict[int, list[Pair]] = defaultdict(list)
    for report in reports:
        with_id, with_name = roster.with_id(report), roster.with_name(report)
        places = with_id & with_name if with_id and with_name else with_id or with_name
        if report.id and shares_ids and not with_id:
            notices.append(_left_out(report, "no row has that ID"))
        elif with_id and not places:
            notices.append(_left_out(report, "the ID and the name are in different rows"))
        elif len(places) != 1:
            notices.append(_left_out(report, "several rows fit" if places else "no row fits"))
        else:
            [place] = places
            claims[place].append(Pair(report, students[place], by_id=bool(with_id)))

    pairs = []
    for rivals in claims.values():
        strongest = [pair for pair in rivals if pair.by_id] or rivals
        for pair in rivals:
            if len(strongest) > 1 or pair is not strongest[0]:
                cause = f"other work also fits the row of {pair.student.label}"
                notices.append(_left_out(pair.report, cause))
                continue
            pairs.append(pair)
            if not pair.by_id:
                notices.append(f"matched {pair.report.name} to {pair.student.label} by name only")
    return pairs, notices


def _left_out(report: Report, cause: str) -> str:
    label = f"{report.name} (ID {report.id})" if report.id else report.name
    return f"{label} scored {report.score}, which is not in the gradebook: {cause}"


def _name_orders(name: str) -> list[str]:
    """Return a name starting from each of its words, since the family name may be first or last."""
    words = name.replace(",", " ").split(maxsplit=_MAX_NAME_WORDS)
    return [" ".join(words[start:] + words[:start]) for start in range(len(words))]


def _name_key(name: str) -> str:
    """Return only the letters and digits of a name, as Canvas has it in the name of a file."""
    return "".join(c for c in lower_case(name) if is_letter(c) or c.isdecimal())

"""Reads the time of an upload from the name that Brightspace gave it.

Brightspace writes the time as the teacher's language does, but without the colon, which a file's
name cannot have: "Sep 24, 2024 926 PM" or "24 september 2024 2126".
"""

import re
import unicodedata

# How each month's name starts in English, French, Dutch, German, Spanish and Portuguese.
_MONTH_STARTS = (
    ("jan", "ene"),
    ("feb", "fev"),
    ("mar", "maa", "mrt", "mrz"),
    ("apr", "avr", "abr"),
    ("may", "mai", "mei"),
    ("jun", "juin"),
    ("jul", "juil"),
    ("aug", "aou", "ago"),
    ("sep", "set"),
    ("oct", "okt", "out"),
    ("nov",),
    ("dec", "dez", "dic"),
)
_DATE_AND_TIME = re.compile(
    r"(?P<date>.+) (?P<hour>\d\d?)(?:[:_.h]| h )?(?P<minute>\d\d) ?(?:(?P<half>[ap])\.? ?m\.?)?"
)
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)")
_MONTH_FIRST = re.compile(r"(?P<month>[a-z]+)\.? (?P<day>\d\d?),? (?P<year>\d{4}),?")
_DAY_FIRST = re.compile(
    r"(?P<day>\d\d?)\.? (?:de )?(?P<month>[a-z]+)\.?,? (?:de )?(?P<year>\d{4}),?"
)


def read_time(text: str) -> tuple[int, ...] | None:
    """Return the year, month, day, hour and minute, or None if the text is no time that we know."""
    # This drops accents, and turns the narrow space before "PM" into a plain one.
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    time = _DATE_AND_TIME.fullmatch(" ".join(plain.lower().split()))
    if not time:
        return None
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    for form in _YEAR_FIRST, _MONTH_FIRST, _DAY_FIRST:
        date = form.fullmatch(time["date"])
        if date and (month := _month_number(date["month"])):
            return int(date["year"]), month, int(date["day"]), hour, int(time["minute"])
    return None


def _month_number(month: str) -> int | None:
    """Return 1 to 12 for a month's name or number, or None if the name is unknown."""
    if month.isdigit():
        return int(month)
    numbers = (n for n, starts in enumerate(_MONTH_STARTS, 1) if month.startswith(starts))
    return next(numbers, None)

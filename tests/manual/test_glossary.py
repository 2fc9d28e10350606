"""The glossary lists its terms once each, in alphabetical order."""

import re

from markdown_reader import USER_PAGES, tables


def test_the_terms_are_distinct_and_in_order():
    terms = [term for rows in tables(USER_PAGES["glossary.md"]) for term, _ in rows]
    assert terms == sorted(set(terms), key=lambda term: re.findall(r"\w+", term.lower()))

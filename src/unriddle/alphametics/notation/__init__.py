"""Reads an alphametic as people write it: on one line, or laid out in columns as in a book.

`statements` is the way in. It cleans up the text, has `grouping` cut it into equations and layouts,
and has `read_layout` turn each layout into the rows that `layout` defines.
"""

"""Turns results into lines of terminal text: boards, advice, charts and tables.

Most functions here return a list of lines without line breaks, which may hold ANSI colour codes.
A command joins such lists and prints them with `print_lines`.
"""

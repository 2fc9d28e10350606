"""Makes new alphametics: sums and products of given words that have exactly one solution.

`compose` checks what the user asked for, and `word_search` runs the native search for it.
`numerals` spells the numbers for *doubly true* sums, whose words name numbers that add up too.
"""

"""Readers for the text that people type, paste and save.

Moves: `moves` reads one move, `share` a pasted text of several, and `boards` the same for games
on several boards. `pastes` recognises the parts of a paste, and `prose` removes the words that
people put around their guesses.

Word lists: `wordlists` is the way in. It uses `json_lists` or `layout` to find the entries, and
those use `tables`, `table_cells`, `table_headers`, `titles`, `columns` and `weights`.
`dictionaries` deals with very long lists.

Other input: `symbols` reads a user's own pegs, `replies` the answer of a language model, and
`transcripts` a file of games that a model played.
"""

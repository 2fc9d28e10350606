"""Decision trees, which hold a strategy's guess after every run of clues.

This package grows them, writes and reads their files, and verifies them by replaying every game.
"""

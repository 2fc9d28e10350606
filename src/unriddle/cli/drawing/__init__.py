"""Draws views in a terminal: boards, advice, charts and tables."""

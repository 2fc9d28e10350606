"""Alphametics, such as SEND + MORE = MONEY: solve, explain and compose them."""

from unriddle.alphametics.composing import compose, compose_doubly_true
from unriddle.alphametics.explaining import explain
from unriddle.alphametics.hints import check, hint
from unriddle.alphametics.solving import solve

__all__ = ["check", "compose", "compose_doubly_true", "explain", "hint", "solve"]

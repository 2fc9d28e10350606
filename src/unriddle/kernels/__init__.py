"""Typed wrappers of the native loops. No other package imports native code."""

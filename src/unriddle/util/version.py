"""Unriddle's version number.

The build reads it from this file. The program does too, because package metadata is slow to load.
"""

VERSION = "1.0.0"

"""The version, which the build reads from here: package metadata is slow to load."""

VERSION = "1.0.0"

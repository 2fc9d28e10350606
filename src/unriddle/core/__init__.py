"""The rules and the types that every other package shares."""

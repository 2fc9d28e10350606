"""Games in progress: hosts, hints, undo and challenge codes."""

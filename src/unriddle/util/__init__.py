"""Files, caches, text and long jobs. Nothing here knows about games."""

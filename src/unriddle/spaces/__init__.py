"""Sets of codes: listed, or described by their rules."""

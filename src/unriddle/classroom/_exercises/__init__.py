"""One file for each built-in exercise. A teacher's own has the same form."""

"""Each result as plain data, worded once for the terminal, the page and the notebook."""

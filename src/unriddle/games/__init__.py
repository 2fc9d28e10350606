"""The built-in games by family, one short file each, and those that users define."""

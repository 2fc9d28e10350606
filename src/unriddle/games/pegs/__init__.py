"""Games over every code of some symbols."""

"""Files that are copied into handouts. They must run on a bare Python 3.8."""

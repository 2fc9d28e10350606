"""Typed Python wrappers of the *kernels*, which are the hot loops written in C++.

Each module here wraps one compiled extension, whose source is a folder of `native/`. A kernel sees
only arrays of small integers, and knows nothing of games, files or text. No other package imports
native code.
"""

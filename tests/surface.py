"""What languages/test_stored.py takes from serving.py."""

from serving import client, post

__all__ = ["client", "post"]

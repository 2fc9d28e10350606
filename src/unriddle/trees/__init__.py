"""Whole strategies: growing them, their files, and verifying them."""

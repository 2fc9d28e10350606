"""The methods for positions with several open boards."""

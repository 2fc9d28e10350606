"""The web page, whose files are in static/, and the server that `unriddle serve` runs for it.

The server is a thin FastAPI shell around the plain functions of `unriddle.api`.
"""

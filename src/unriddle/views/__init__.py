"""Results as plain data and finished sentences, ready for any front end to draw.

The terminal, the web page and the notebook all show the same things, so each is worded once, here.
A view holds only strings, numbers, lists and other views, and knows nothing of colour codes or
HTML. The web page receives views as JSON, so their field names are keys that its scripts read.
"""

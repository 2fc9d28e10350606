"""The requests that the web page can make, as plain functions that need no server and no thread.

Each function takes the body of a request as a dict, and returns a dataclass whose fields are the
keys of the JSON reply. Two callers share them: the server in `unriddle.web`, and the static site,
which runs this package inside the browser.

    routes                 the table of addresses
    play, solve, strategy,
    alphametics, worksheet the functions, with the types of their bodies and replies
    bodies                 the parts that many bodies share
    validation             reads a body from JSON, and refuses one that does not match its type
    costs                  estimates a request's work, for the server's queues
    messages               answers a request as JSON text, for the static site
"""

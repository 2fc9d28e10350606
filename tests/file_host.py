"""A plain file server on the loopback address, which hosts the static site for tests."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

# How soon the server notices that it is to stop.
POLL_SECONDS = 0.02


class FileHost(ThreadingHTTPServer):
    """Serves a folder under a sub-path, with no compression and no header of its own.

    It starts at once, on a free port, and stops at the end of a `with` block.
    """

    SUB_PATH = "/some/where/"

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), FileRequest)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{self.SUB_PATH}"
        # The method and the path of each request so far.
        self.asked = []
        # A test may replace this. Given a request, it may answer in the host's place, and then
        # returns True.
        self.meddle = lambda request: False
        threading.Thread(target=self.serve_forever, args=(POLL_SECONDS,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """Ignore broken connections, since a page that closes drops its downloads."""


class FileRequest(SimpleHTTPRequestHandler):
    """One request to a `FileHost`."""

    def parse_request(self):
        """Strip the sub-path and note the request. Return whether it is still to be answered."""
        parsed = super().parse_request()
        self.directory = str(self.server.folder)
        if FileHost.SUB_PATH in self.path:
            self.path = self.path.replace(FileHost.SUB_PATH, "/", 1)
        else:
            # No file has this name, so anything outside the sub-path is not found.
            self.path = "/-"
        self.server.asked.append((self.command, self.path[1:]))
        return parsed and not self.server.meddle(self)

    def log_message(self, *_):
        """Keep the tests' output quiet."""

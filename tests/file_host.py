"""A plain static server, for the site."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class FileHost(ThreadingHTTPServer):
    """Serves a folder under a sub-path, with no compression and no header of its own."""

    PLACE = "/some/where/"

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), FileRequest)
        self.folder, self.asked = folder, []
        self.url = f"http://127.0.0.1:{self.server_port}{self.PLACE}"
        # Given a request, it may answer in the host's place, and then returns True.
        self.meddle = lambda request: False
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A page that closes drops its downloads."""


class FileRequest(SimpleHTTPRequestHandler):
    def parse_request(self):
        parsed = super().parse_request()
        self.directory = str(self.server.folder)
        self.path = (
            self.path.replace(FileHost.PLACE, "/", 1) if FileHost.PLACE in self.path else "/-"
        )
        self.server.asked.append((self.command, self.path[1:]))
        return parsed and not self.server.meddle(self)

    def log_message(self, *_):
        pass

"""What every request must pass before a route sees it, and the headers on every reply."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from unriddle.api.bodies import TOO_LARGE
from unriddle.util.errors import quoted
from unriddle.util.limits import MAX_REQUEST_BYTES
from unriddle.web.policy import POLICY

HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    # The modules carry no version in their names, so an upgrade must not meet stale copies.
    "Cache-Control": "no-cache",
}


def refusal(status: int, cause: str) -> JSONResponse:
    # A lone surrogate in a user's text cannot be sent as UTF-8.
    return JSONResponse({"error": cause.encode(errors="backslashreplace").decode()}, status)


class Guards:
    """Refuses foreign hosts and origins and oversized bodies, and sets the security headers."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], shared: bool) -> None:
        self.app = app
        self.hosts = {"localhost", *(host.lower() for host in hosts)}
        self.shared = shared

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if refused := self._objection(Headers(scope=scope)):
            return await refused(scope, receive, send_with_headers)
        body = await _body(receive)
        if len(body) > MAX_REQUEST_BYTES:
            return await refusal(413, TOO_LARGE)(scope, receive, send_with_headers)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, replay, send_with_headers)

    def _objection(self, headers: Headers) -> JSONResponse | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_own(host):
            cause = f"the host {quoted(host)} is not this server's; --allow-host adds a name"
            return refusal(403, cause)
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return refusal(403, f"requests from the origin {quoted(origin)} are not accepted")
        length = headers.get("content-length", "")
        if length.isdecimal() and (len(length) > 20 or int(length) > MAX_REQUEST_BYTES):
            return refusal(413, TOO_LARGE)
        return None

    def _is_own(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            # Another site can point its name at this machine, but it cannot own a bare address.
            return name in self.hosts or ipaddress.ip_address(name).is_loopback or self.shared
        except ValueError:
            return False


async def _body(receive: Receive) -> bytes:
    """The body, cut short once it is past the limit: a chunked request declares no length."""
    body = bytearray()
    while len(body) <= MAX_REQUEST_BYTES:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body)

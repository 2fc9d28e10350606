"""`unriddle serve`: the page."""

import contextlib
import ctypes
import ipaddress
import platform
import socket
import sys
from pathlib import Path

import click

from unriddle.cli.output import notice, say
from unriddle.util.errors import BadOption, MissingExtra, quoted


@click.command(context_settings={"show_default": True})
@click.option("--port", type=click.IntRange(0, 65535), default=8765, help="0 picks a free one.")
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Another name for this server.")
@click.option("--open/--no-open", "launch", default=None, help="A terminal opens a browser.")
def command(port: int, host: str, allow_host: tuple[str, ...], launch: bool | None) -> None:
    """Serve the page: play, solve and review in a browser.

    \b
    Examples:
      unriddle serve
      unriddle serve --port 9000 --no-open
      unriddle serve --host 0.0.0.0 --allow-host study.local
    """
    try:
        import uvicorn

        from unriddle.web.app import create_app
    # A library that is too old, such as pydantic 1, lacks names that we import.
    except ImportError as error:
        raise MissingExtra("web") from error
    from unriddle.playing.tickets import kept_key

    _give_tables_back()
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        bound = ipaddress.ip_address(address)
        key = kept_key(Path(click.get_app_dir("unriddle"), "page.key"))
        app = create_app(key, hosts=(host, *allow_host), shared=not bound.is_loopback)
        if not bound.is_loopback:
            notice("anyone who can reach this machine can use the page; it has no passwords")
        name = f"[{address}]" if bound.version == 6 else address
        url = f"http://{'localhost' if bound.is_unspecified else name}:{port}/"
        say(f"Unriddle is at {url} (Ctrl-C stops it)")
        if sys.stdout.isatty() if launch is None else launch:
            click.launch(url)
        config = uvicorn.Config(
            app, log_level="warning", ws="none", server_header=False, timeout_graceful_shutdown=2
        )
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _give_tables_back() -> None:
    """glibc would keep each thread's freed search tables, so a busy server's memory would creep."""
    if platform.libc_ver()[0] == "glibc":
        mmap_threshold = -3
        ctypes.CDLL(None).mallopt(mmap_threshold, 1_000_000)


def _listen(host: str, port: int) -> socket.socket:
    # An empty host would mean every address, and is more likely an unset variable.
    if not host.strip():
        raise BadOption("--host needs an address")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise BadOption(
            f"cannot listen on {quoted(host)}, port {port}: {cause}; try another --port or --host"
        ) from None
    # Connections inherit this. Without it, a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

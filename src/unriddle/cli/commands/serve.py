"""`unriddle serve`: runs the web server for the page on which one plays and solves in a browser."""

import contextlib
import ctypes
import ipaddress
import platform
import socket
import sys
from pathlib import Path

import click

from unriddle.cli.output import print_line, print_notice
from unriddle.util.errors import BadOption, MissingExtra, quoted

# How long Ctrl-C waits for requests that are still being answered.
_SHUTDOWN_SECONDS = 2
# The number of the setting M_MMAP_THRESHOLD in glibc's <malloc.h>, and the value that we give it.
_M_MMAP_THRESHOLD = -3
_MMAP_THRESHOLD_BYTES = 1_000_000


@click.command(context_settings={"show_default": True})
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="N",
    help="The port to listen on; 0 picks a free one.",
)
@click.option(
    "--open/--no-open",
    "open_browser",
    default=None,
    help="Whether to open the page in your browser. Unless given, it opens if you are at a "
    "terminal.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="The address to listen on. With 0.0.0.0, anyone who can reach this machine can use the "
    "page.",
)
@click.option(
    "--allow-host",
    "allowed_hosts",
    multiple=True,
    metavar="NAME",
    help="Another name by which browsers may reach this machine. You may give it more than once.",
)
def command(
    port: int, host: str, allowed_hosts: tuple[str, ...], open_browser: bool | None
) -> None:
    """Play, solve and review in your web browser.

    This starts a web server on your own machine, which runs until you press Ctrl-C.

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
    from unriddle.playing.tickets import load_or_create_key

    _return_large_blocks_to_system()
    # We open the socket ourselves, to learn its port and to report a failure in our own words.
    with _listen(host, port) as listener:
        bound_host, bound_port = listener.getsockname()[:2]
        is_shared = not ipaddress.ip_address(bound_host).is_loopback
        # The server remembers no game: it works out each random secret from the browser's ticket
        # and this key. The key is saved so that games in progress survive a restart.
        key = load_or_create_key(Path(click.get_app_dir("unriddle"), "page.key"))
        app = create_app(key, hosts=(host, *allowed_hosts), shared=is_shared)
        if is_shared:
            print_notice("anyone who can reach this machine can use the page; it has no passwords")

        url = _page_url(bound_host, bound_port)
        print_line(f"Unriddle is at {url} (Ctrl-C stops it)")
        if open_browser is None:
            open_browser = sys.stdout.isatty()
        if open_browser:
            click.launch(url)

        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _page_url(bound_host: str, port: int) -> str:
    """Return the URL at which a browser on this machine finds the page."""
    address = ipaddress.ip_address(bound_host)
    if address.is_unspecified:  # Such as 0.0.0.0, which stands for every address.
        return f"http://localhost:{port}/"
    if address.version == 6:
        return f"http://[{bound_host}]:{port}/"
    return f"http://{bound_host}:{port}/"


def _return_large_blocks_to_system() -> None:
    """Make glibc map each large block of memory on its own, so that freeing it gives it back.

    Otherwise it would keep each thread's freed search tables, and a busy server would keep growing.
    """
    library, _version = platform.libc_ver()
    if library == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _MMAP_THRESHOLD_BYTES)


def _listen(host: str, port: int) -> socket.socket:
    """Return a socket that listens at this address, or raise `BadOption` to say why none can."""
    # An empty host would mean every address, and is more likely an unset variable.
    if not host.strip():
        raise BadOption("--host needs an address")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        # `create_server` wraps the system's error in one that repeats the address.
        original = error.__context__ if isinstance(error.__context__, OSError) else error
        cause = getattr(original, "strerror", None) or original
        raise BadOption(
            f"cannot listen on {quoted(host)}, port {port}: {cause}; try another --port or --host"
        ) from None
    # Connections inherit this. Without it, a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

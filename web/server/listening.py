"""The socket, and the server that runs on it until it is stopped."""

import gc
import socket
import sys
from contextlib import suppress
from pathlib import Path

import uvicorn
from tarry.journal.service import Refusal
from tarry.web.server.door import Door
from tarry.web.server.workers import Workers

_ANYWHERE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        hint = "If a table is being served already, stop it, or choose another --port."
        raise Refusal("cannot_listen", f"Cannot listen on {host}:{port}: {cause}.", hint) from None
    # Or each page's body would wait 40 ms for its headers to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def address_of(listening: socket.socket) -> str:
    host, port = listening.getsockname()[:2]
    host = _on_the_network() if host in _ANYWHERE else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _on_the_network() -> str:
    """The address that this machine would send from. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return "127.0.0.1"


def run(listening: socket.socket, address: str, only: Path | None) -> None:
    workers = Workers()

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await super().shutdown(sockets)
            workers.close()

    config = uvicorn.Config(
        Door(address, only, workers),
        lifespan="off",
        ws="none",
        log_level="critical",
        access_log=False,  # a link's token is in its address
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    gc.freeze()
    sys.setswitchinterval(0.001)  # SQLite gives up the interpreter at every query
    Server(config).run([listening])

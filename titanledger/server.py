"""The web server: granian, with one process that listens for signals and one that serves the site."""

import errno
import ipaddress
import multiprocessing
import os
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

import ifaddr
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

THREADS = 8


class CannotListen(Exception):
    """The message says why, and what to do."""


def check_address(host: str, port: int) -> str:
    """Give the host's numeric address, having made sure that the port is free.

    Granian would not notice another Titan Ledger there: it shares the port, and each would get half the requests.
    """
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda option: option[0] != socket.AF_INET)
        socket.create_server((str(address[0]), port), family=family).close()
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        raise CannotListen(f"Cannot listen on {host}, port {port}: {error}. Check --host and --port.") from None
    return str(address[0])


def site_urls(address: str, port: int) -> list[str]:
    """Where a browser finds the site. For "every address", that is each of this machine's own."""
    if not ipaddress.ip_address(address).is_unspecified:
        return [f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"]
    own = {str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    return [f"http://{host}:{port}/" for host in ["127.0.0.1", *sorted(own - {"127.0.0.1"})]]


def serve(address: str, port: int, *, on_ready: Callable[[], None]) -> None:
    """Serve until SIGINT or SIGTERM."""
    if not ipaddress.ip_address(address).is_loopback and not os.environ.get("TITANLEDGER_HOSTS"):
        # Phones will know this machine by addresses and names that we cannot foresee.
        os.environ["TITANLEDGER_HOSTS"] = "*"
    # A fresh process reads that setting, inherits no connection, and behaves the same on every system.
    multiprocessing.set_start_method("spawn", force=True)
    threading.Thread(target=_when_listening, args=(address, port, on_ready), daemon=True).start()
    Granian(
        "titanledger.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=THREADS,
        backpressure=1024,  # It counts open connections, and every phone keeps a few.
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve(target_loader=_load_site, wrap_loader=False)


def _when_listening(address: str, port: int, on_ready: Callable[[], None]) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            return on_ready()


def _load_site() -> Any:
    from titanledger.wsgi import application

    threading.Thread(target=_exit_with_parent, daemon=True).start()
    return application


def _exit_with_parent() -> None:
    """If `serve` is killed outright, its child must not live on and hold the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

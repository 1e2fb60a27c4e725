"""The web server: granian, with one process that listens for signals and one that serves the site.

The first of them needs no Django, so this module imports none.
"""

import ipaddress
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

from sitekit.logs import json_logging

CONNECTIONS = 8192  # Every phone keeps a few open, and one of them is its stream.


def become_server(address: str, port: int, greeting: str) -> None:
    """Serve until SIGINT, SIGTERM or the terminal closes, printing the greeting once the site answers.

    Python is started afresh in this process, which would otherwise hold all that it had loaded until the site stops.
    """
    if not ipaddress.ip_address(address).is_loopback and not os.environ.get("TITANLEDGER_HOSTS"):
        # Phones will know this machine by addresses and names that we cannot foresee.
        os.environ["TITANLEDGER_HOSTS"] = "*"
    if os.name == "nt":  # Windows has no true exec.
        _serve(address, port, greeting)
        return
    # It must find the modules that this Python finds, and none that happen to lie in the current folder.
    os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)
    # glibc would give each thread a heap of its own, though only one runs Python at a time.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    _allow_many_files()
    sys.stdout.flush()
    os.execv(sys.executable, [sys.executable, "-P", "-m", "titanledger.server", address, str(port), greeting])


def _allow_many_files() -> None:
    """Each connection is an open file, and macOS starts a program with room for 256."""
    import resource  # Windows has none.

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = CONNECTIONS + 1024 if hard == resource.RLIM_INFINITY else min(hard, CONNECTIONS + 1024)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _serve(address: str, port: int, greeting: str) -> None:
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.log import LogLevels

    server = Granian(
        "titanledger.asgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        websockets=False,
        backpressure=CONNECTIONS,
        runtime_blocking_threads=1,
        workers_kill_timeout=5,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
        log_dictconfig=json_logging(loggers={}),
    )
    if hasattr(signal, "SIGHUP"):
        # granian would reload when its terminal closes, and live on with the port. Under `nohup` it should live on.
        on_hang_up = signal.SIG_IGN if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else _stop
        server.on_startup(partial(signal.signal, signal.SIGHUP, on_hang_up))
    server.serve(target_loader=partial(_load_site, address, port, greeting), wrap_loader=False)


def _stop(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _load_site(address: str, port: int, greeting: str) -> Any:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    from titanledger.asgi import application

    threading.Thread(target=_greet_when_listening, args=(address, port, greeting), daemon=True).start()
    return application


def _greet_when_listening(address: str, port: int, greeting: str) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            return print(greeting, flush=True)


def _exit_with_parent() -> None:
    """If `serve` is killed outright, its child must not live on and hold the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # Until granian listens for it.
        _serve(sys.argv[1], int(sys.argv[2]), sys.argv[3])

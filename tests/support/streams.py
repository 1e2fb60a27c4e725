"""Listening to an event stream, as an outside program would."""

import json
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from socket import SHUT_RDWR

from tests.support.site import PATIENCE_SECONDS


class Stream:
    def __init__(self, site, path, **headers):
        self.connection = HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE_SECONDS)
        self.connection.request("GET", path, headers={"Accept": "text/event-stream"} | headers)
        self.reply = self.connection.getresponse()
        self.give_up = time.monotonic() + PATIENCE_SECONDS  # A stream repeats itself, so no read would time out.

    def __iter__(self):
        return self

    def __next__(self):
        for line in self.reply:
            if time.monotonic() > self.give_up:
                raise TimeoutError("The stream never said what was awaited.")
            if line.startswith(b"data:"):
                return json.loads(line.removeprefix(b"data:"))
        raise StopIteration

    def until(self, holds):
        return next(message for message in self if holds(message))

    def close(self):
        with suppress(OSError, AttributeError):
            self.connection.sock.shutdown(SHUT_RDWR)


class Listener(threading.Thread):
    """Opens the stream again whenever it drops, and notes every `head`."""

    def __init__(self, site, path, token):
        super().__init__(daemon=True)
        self.open = lambda: Stream(site, path, Authorization=f"Token {token}")
        self.heads, self.stream, self.stopped = [], None, False
        self.start()

    def run(self):
        while not self.stopped:
            with suppress(OSError, HTTPException):
                self.stream = self.open()
                for message in self.stream:
                    self.heads.append(message["head"])
            time.sleep(0.2)

    def stop(self):
        self.stopped = True
        if self.stream:
            self.stream.close()

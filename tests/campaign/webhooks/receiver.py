"""A chat service's stand-in on this machine. No test sends anywhere else."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from campaign.models import Webhook
from campaign.webhooks.deliveries import finish, take_deliveries
from campaign.webhooks.sending import send
from eventlog.dispatch import catch_up

SECRET = "hush-0123456789-abcdefghijklmnopqrstuvwxyz"


class Receiver(ThreadingHTTPServer):
    """It gives its `answers` in turn, and then 204s. A request to /slow gets none until `released` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.root}/hooks/{SECRET}"
        self.requests, self.answers, self.released = [], [], threading.Event()

    def payloads(self, path="/hooks/"):
        return [payload for to, payload in self.requests if to.startswith(path)]

    def news(self):
        """Delivers all that waits, skipping the pauses, and gives each message's lines without its link."""
        known = len(self.requests)
        catch_up()
        while deliver(hurry=True):
            pass
        return [payload["text"].splitlines()[:-1] for _, payload in self.requests[known:]]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        if self.path == "/slow":
            self.server.released.wait()
            return
        status, headers, body = self.server.answers.pop(0) if self.server.answers else (204, {}, b"")
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def deliver(*, hurry=False):
    """One turn of the courier, in this thread. Gives the number of messages tried."""
    if hurry:
        Webhook.objects.update(not_before=None)
    deliveries = list(take_deliveries())
    for each in deliveries:
        finish(each, send(each.address, each.payload))
    return len(deliveries)

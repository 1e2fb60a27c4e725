"""Calling a running site's API, as an outside program would."""

import json
from http.client import HTTPConnection

from tests.support.site import PATIENCE_SECONDS


def fetch(site, path, *, body=None, token=None, method="POST", **headers):
    """GET, or `method` if there is a body. Gives the status and the reply, decoded if it is JSON."""
    if token:
        headers["Authorization"] = f"Token {token}"
    connection = HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE_SECONDS)
    try:
        if body is None:
            connection.request("GET", path, headers=headers)
        else:
            connection.request(method, path, json.dumps(body), headers | {"Content-Type": "application/json"})
        reply = connection.getresponse()
        text = reply.read().decode()
        return reply.status, json.loads(text) if "/json" in reply.getheader("Content-Type", "") else text
    finally:
        connection.close()

"""Where the site can listen, and where browsers will find it."""

import errno
import ipaddress
import socket

import ifaddr
from django.core.management import CommandError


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
            raise CommandError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}. Check --host and --port.") from None
    return str(address[0])


def site_urls(address: str, port: int) -> list[str]:
    """Where a browser finds the site. For "every address", that is each of this machine's own."""
    if not ipaddress.ip_address(address).is_unspecified:
        return [f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"]
    own = {str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    return [f"http://{host}:{port}/" for host in ["127.0.0.1", *sorted(own - {"127.0.0.1"})]]

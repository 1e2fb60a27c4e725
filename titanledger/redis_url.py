"""Makes a `rediss://` address check its server. It is said in the address, so that every client does the same."""

from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

# Left unsaid, Celery would accept any certificate.
_CHECKS = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


def with_tls_checks(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    options = _CHECKS | dict(parse_qsl(parts.query))
    # Celery's manual writes CERT_REQUIRED, which redis-py does not know.
    options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
    if options["ssl_cert_reqs"] not in ("required", "optional", "none"):
        raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs must be required, optional or none.")
    for name in _FILES:
        if name in options and not Path(options[name]).is_file():
            raise ImproperlyConfigured(f"In REDIS_URL, {name} is {options[name]}, and there is no such file.")
    return parts._replace(query=urlencode(options)).geturl()

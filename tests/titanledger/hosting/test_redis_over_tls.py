"""Both of the site's Redis clients, against a real server whose certificate names only `localhost`."""

import shutil
import subprocess

import pytest
import redis
from django.core.exceptions import ImproperlyConfigured

from eventlog import broker
from tests.support.site import Site, free_port, port_is_open, wait_until
from titanledger.redis_url import with_tls_checks


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not (shutil.which("redis-server") and shutil.which("openssl")):
        pytest.skip("It needs redis-server and openssl.")
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out ca.pem"
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([*make.split(), *names], cwd=folder, check=True, capture_output=True)
    serve = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    files = ["--tls-cert-file", "ca.pem", "--tls-key-file", "key.pem", "--save", ""]
    with subprocess.Popen([*serve.split(), *files], cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: port_is_open(port) or process.poll() is not None, "Redis to start")
            yield {"port": port, "ca": folder / "ca.pem"}
        finally:
            process.kill()


def plain_client_connects(url):
    try:
        with redis.Redis.from_url(url) as client:
            return client.ping()
    except redis.ConnectionError:
        return False


@pytest.mark.parametrize(
    ("address", "trusted"),
    [
        ("localhost:{port}/0", False),
        ("localhost:{port}/0?ssl_ca_certs={ca}", True),
        ("localhost:{port}/0?ssl_ca_certs={ca}&ssl_cert_reqs=CERT_REQUIRED", True),
        ("127.0.0.1:{port}/0?ssl_ca_certs={ca}", False),
        ("127.0.0.1:{port}/0?ssl_cert_reqs=none", True),
    ],
)
def test_a_server_needs_a_trusted_certificate_in_its_own_name(server, settings, address, trusted):
    settings.REDIS_URL = with_tls_checks(f"rediss://{address.format(**server)}")

    assert (broker.answers(), plain_client_connects(settings.REDIS_URL)) == (trusted, trusted)


def test_a_worker_refuses_an_unknown_certificate_and_says_so(server, tmp_path):
    site = Site(tmp_path, REDIS_URL=f"rediss://localhost:{server['port']}/0")

    with site.running("worker", until="certificate verify failed"):
        assert "Worker ready" not in site.log("worker")


@pytest.mark.parametrize("option", ["ssl_ca_certs=missing.pem", "ssl_cert_reqs=maybe"])
def test_a_wrong_option_is_named_at_the_start(option):
    with pytest.raises(ImproperlyConfigured, match=option.partition("=")[0]):
        with_tls_checks(f"rediss://localhost/0?{option}")

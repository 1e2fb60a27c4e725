import json
import shutil

import pytest

from tests.support.services import private_redis
from tests.support.site import Site, wait_until

SPOKEN = ("Worker ready", "worker: ")  # On standard output, to whoever started it.


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
def test_a_worker_logs_one_json_object_a_line(tmp_path):
    with private_redis() as broker:
        site = Site(tmp_path, REDIS_URL=broker.url).migrated()
        with site.working() as worker:
            broker.stop()
            wait_until(lambda: "Connection to broker lost" in site.log("worker"), "the worker to notice")
            broker.start()
            worker.terminate()
            worker.wait()

    records = [json.loads(line) for line in site.log("worker").splitlines() if line and not line.startswith(SPOKEN)]
    assert {record["level"] for record in records if "Connection to broker lost" in record["message"]} == {"WARNING"}

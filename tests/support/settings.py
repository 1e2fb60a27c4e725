"""The site's settings, with a throwaway data folder and database for each test process."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from titanledger.settings import *  # noqa: F403
from titanledger.settings import DATABASES

HOME = Path(tempfile.mkdtemp(prefix="titanledger-tests-"))
atexit.register(shutil.rmtree, HOME, ignore_errors=True)
os.environ["TITANLEDGER_HOME"] = str(HOME)

database = DATABASES["default"]
if database["ENGINE"].endswith("sqlite3"):
    # A file and not memory, so that threads race as they do in use.
    database["NAME"] = str(HOME / "unused.sqlite3")
    database["TEST"] = {"NAME": str(HOME / "titanledger.sqlite3")}
    database["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
else:
    database["TEST"] = {"NAME": f"titanledger_test_{os.getpid()}"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or WhiteNoise would list every static file again for each test's client.
WHITENOISE_AUTOREFRESH = True
# Projections run in the test's own process. The running sites are what use a real worker.
REDIS_URL = ""
WEBHOOK_HOSTS = ["127.0.0.1"]  # So that no test can reach a real chat.

"""Calls a function of benchmarks/ on the site that the environment names: see `scratch.call_in`."""

import json
import os
import sys
from importlib import import_module
from pathlib import Path

import django
import msgspec

if __name__ == "__main__":
    file, module, function, arguments = sys.argv[1:]
    os.environ["DJANGO_SETTINGS_MODULE"] = "titanledger.settings"
    django.setup()
    Path(file).write_bytes(msgspec.json.encode(getattr(import_module(module), function)(*json.loads(arguments))))

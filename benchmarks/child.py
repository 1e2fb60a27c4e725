"""`child.py MODULE FUNCTION FILE` calls one benchmark on the site that the environment names, and saves its ratio."""

import json
import os
import sys
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

import django

if __name__ == "__main__":
    module, function, file = sys.argv[1:]
    os.environ["DJANGO_SETTINGS_MODULE"] = "titanledger.settings"
    django.setup()
    Path(file).write_text(json.dumps(asdict(getattr(import_module(module), function)())))

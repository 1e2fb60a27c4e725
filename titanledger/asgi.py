"""The site as an ASGI application."""

import logging
import os
from importlib import import_module

import django

from titanledger.start_up import loading_code

os.environ["DJANGO_SETTINGS_MODULE"] = "titanledger.settings"
logging.captureWarnings(True)
with loading_code():
    django.setup()
    import_module("titanledger.urls")  # Now, or the first visitors would wait while every page's code loads.

from titanledger.front.application import Front  # noqa: E402 (it needs Django set up)

application = Front()

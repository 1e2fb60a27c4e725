"""The site as a WSGI application. Every web process runs a dispatcher of its own."""

import logging
import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "titanledger.settings"
logging.captureWarnings(True)
application = get_wsgi_application()
import_module("titanledger.urls")  # Now, or the first visitors would wait while every page's code loads.

from eventlog.dispatcher import Dispatcher  # noqa: E402 (it needs Django set up)
from titanledger.sqlite_log import keep_log_short  # noqa: E402

Dispatcher().start()
keep_log_short()

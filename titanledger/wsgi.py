"""The site as a WSGI application. Every web process runs a dispatcher of its own."""

import os

from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "titanledger.settings"
application = get_wsgi_application()

from eventlog.dispatcher import Dispatcher  # noqa: E402 (it needs Django set up)

Dispatcher().start()

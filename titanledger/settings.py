"""Django's settings. All that a host may change comes from the environment: see docs/hosting.md."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from sitekit.logs import json_logging
from sitekit.rates import Rate, read_rate
from titanledger.data_folder import data_folder, secret_key
from titanledger.redis_url import with_tls_checks

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE.parent / "pyproject.toml").is_file() and (PACKAGE.parent / "templates").is_dir()

# Security

DEBUG = False
# Lazy, so that reading the settings writes no file.
SECRET_KEY = os.environ.get("TITANLEDGER_SECRET_KEY") or lazy(secret_key, str)()
_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]  # Always allowed, since a health check comes by one of these.
ALLOWED_HOSTS = [host.strip() for host in env.list("TITANLEDGER_HOSTS", default=[])] + _LOOPBACK

# A hall's network has no certificates, so HTTPS is required only where the host says a proxy provides it.
BEHIND_HTTPS = env.bool("TITANLEDGER_HTTPS", default=False)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_HTTPS else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if BEHIND_HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = BEHIND_HTTPS
# Joining the browsers' preload list binds a whole domain for years. That is its owner's choice, made at the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
PROXIES = max(0, env.int("TITANLEDGER_PROXIES", default=int(BEHIND_HTTPS)))
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
CSRF_FAILURE_VIEW = "titanledger.proxies.refuse_form"
# Browsers ignore this header over plain HTTP, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if BEHIND_HTTPS else None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

DEFAULT_WEBHOOK_HOSTS = ["discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com", "hooks.slack.com"]
_webhook_hosts = os.environ.get("TITANLEDGER_WEBHOOK_HOSTS", "").lower().replace(",", " ").split()
WEBHOOK_HOSTS = [] if _webhook_hosts == ["off"] else _webhook_hosts or DEFAULT_WEBHOOK_HOSTS

# Apps and pages

INSTALLED_APPS = [
    "titanledger",
    "campaign",
    "battles",
    "legions",
    "catalogues",
    "sitekit",
    "eventlog",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    *(["titanledger.proxies.NoEndlessRedirects"] if BEHIND_HTTPS else []),
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "titanledger.accounts.sessions.RenewingSessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "titanledger.stray_visits.LeadOnFromForms",
    "titanledger.accounts.limits.PageLimits",
    "titanledger.accounts.storage.LimitStorage",
    "titanledger.failures.DeletedMeanwhile",
    "titanledger.failures.RefuseNewerEvents",
]

ROOT_URLCONF = "titanledger.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package.
        "DIRS": [(PACKAGE.parent if IN_CHECKOUT else PACKAGE) / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    ["sitekit.template_loader.Loader", "django.template.loaders.app_directories.Loader"],
                )
            ],
            "builtins": ["sitekit.templatetags.sitekit"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
# Served from the packages themselves, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en-gb"
TIME_ZONE = os.environ.get("TITANLEDGER_TIME_ZONE") or "UTC"
if TIME_ZONE != "UTC" and TIME_ZONE not in available_timezones():
    raise ImproperlyConfigured(f"TITANLEDGER_TIME_ZONE is {TIME_ZONE}. Name a zone such as Europe/London.")
USE_TZ = True

DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # A datacard's form has an input for each square of each location grid.
FILE_UPLOAD_HANDLERS = [
    "sitekit.uploads.OneFileOnly",
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "django.core.files.uploadhandler.TemporaryFileUploadHandler",
]

# Accounts

AUTHENTICATION_BACKENDS = ["titanledger.accounts.names.NameBackend"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# Clubs meet every few weeks, and nobody wants to type a password at the table.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
SESSION_ENGINE = "titanledger.accounts.sessions"
INVITE_ONLY = env.bool("TITANLEDGER_INVITE_ONLY", default=False)


def _rate(variable: str, default: str) -> Rate | None:
    return read_rate(variable, os.environ.get(variable) or default)


SIGN_IN_RATE = _rate("TITANLEDGER_SIGN_IN_RATE", "10/5m")
# A whole club may share the hall's one address.
SIGN_IN_ADDRESS_RATE = _rate("TITANLEDGER_SIGN_IN_ADDRESS_RATE", "200/5m")
SIGN_UP_RATE = _rate("TITANLEDGER_SIGN_UP_RATE", "200/h")
# The longest battle allowed, sent in one go.
APPEND_RATE = _rate("TITANLEDGER_APPEND_RATE", "20000/10m")
POST_RATE = _rate("TITANLEDGER_POST_RATE", "300/h")


def _megabytes(variable: str, default: str) -> int | None:
    typed = (os.environ.get(variable) or default).strip().lower()
    if typed != "off" and not (typed.isdecimal() and int(typed)):
        raise ImproperlyConfigured(f"{variable} is {typed}. Give a number of megabytes, such as {default}, or off.")
    return None if typed == "off" else int(typed)


ACCOUNT_STORAGE_MB = _megabytes("TITANLEDGER_ACCOUNT_STORAGE_MB", "1000")

# Storage

SQLITE_LOG_BYTES = 4 * 2**20  # Past this, `titanledger.sqlite_log` makes a checkpoint.


def _url(variable: str, *schemes: str, example: str) -> str:
    url = os.environ.get(variable, "").strip()
    try:
        parts = urlsplit(url)
        usable = not url or (parts.scheme in schemes and parts.port != 0)
    except ValueError:
        usable = False
    if not usable:
        raise ImproperlyConfigured(f"{variable} must look like {example}. Mend it, or leave it unset.")
    return url


def _database(url: str) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_folder() / "titanledger.sqlite3",
            "CONN_MAX_AGE": 600,
            "OPTIONS": {
                # A deferred transaction that goes on to write fails at once if another writer is busy.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Without recursive triggers, INSERT OR REPLACE gets past the event log's guard.
                # Without secure deletion, erased words stay in the file until their space is used again.
                "init_command": (
                    "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL;"
                    f"PRAGMA wal_autocheckpoint=0;PRAGMA journal_size_limit={SQLITE_LOG_BYTES};"
                    "PRAGMA recursive_triggers=ON;PRAGMA secure_delete=ON"
                ),
            },
        }
    database: dict[str, Any] = env.db_url_config(url)
    database["CONN_HEALTH_CHECKS"] = True
    database["OPTIONS"] = {
        "connect_timeout": 5,
        **database.get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": 12, "timeout": 10},
    }
    return database


DATABASE_URL = _url("DATABASE_URL", "postgres", "postgresql", example="postgres://user:password@host/name")
DATABASES = {"default": _database(DATABASE_URL)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}}}

REDIS_URL = with_tls_checks(_url("REDIS_URL", "redis", "rediss", example="redis://host:6379/0"))
PROJECTION_QUEUE = os.environ.get("TITANLEDGER_QUEUE") or "titanledger"

# API

REST_FRAMEWORK = {
    # The token comes first, so that a request with no credentials gets 401 and not 403.
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "titanledger.accounts.tokens.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["titanledger.accounts.limits.ApiThrottle"],
    "DEFAULT_PARSER_CLASSES": ["sitekit.codec.JsonParser", "rest_framework.parsers.MultiPartParser"],
    "DEFAULT_RENDERER_CLASSES": ["sitekit.codec.JsonRenderer"],
    "DEFAULT_SCHEMA_CLASS": "sitekit.schema.AutoSchema",
    "EXCEPTION_HANDLER": "sitekit.api.handle_error",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Titan Ledger API",
    "DESCRIPTION": "Forces, battle logs and campaigns. Make a token on your account page.",
    "VERSION": "1",
    "LICENSE": {"name": "MIT", "identifier": "MIT"},
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": ["sitekit.schema.describe_structs"],
}

# With DEBUG off, Django would send errors only by e-mail.
LOGGING = json_logging(loggers={"django": {"handlers": [], "level": "WARNING"}, "django.request": {"level": "ERROR"}})

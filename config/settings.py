"""Django's settings. Everything a host may change is an environment variable, listed in docs/hosting.md."""

from pathlib import Path
from urllib.parse import urlsplit

from config import environment as env
from config import lan

# An installed wheel keeps templates, static and docs inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = env.data_folder()

DEBUG = env.flag("LEECHBOOK_DEBUG")
SECRET_KEY = env.secret_key(DATA_DIR)
DATABASES = {"default": env.database(DATA_DIR)}
# It keeps finished forecasts. They are files, since a worker process makes what the server then reads.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.filebased.FileBasedCache", "LOCATION": DATA_DIR / "cache"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "campaigns",
    "ailments",
    "patients",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "ninja",
    "template_partials.apps.SimpleAppConfig",
]
MIDDLEWARE = [
    "config.middleware.CompressLargePages",
    "config.middleware.private_pages",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.no_null_characters",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.middleware.large_bodies_need_an_account",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.middleware.well_formed_page_address",
    "config.middleware.ShowQuotas",
    "config.middleware.HandOverHeavyWork",
]
ROOT_URLCONF = "config.urls"

# Pages

_LOADERS = ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [("django.template.loaders.cached.Loader", _LOADERS)])],
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "campaigns.form_renderer.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}
USE_I18N = False
TIME_ZONE = "UTC"

# Addresses. PUBLIC_URL is one that a phone can reach, or empty if there is none.

SITE_URL = env.site_url()
_LAN_PORT = env.text("LEECHBOOK_LAN_PORT")
_LAN_ADDRESSES = lan.addresses() if _LAN_PORT else []
LAN_URL = f"http://{_LAN_ADDRESSES[0]}:{_LAN_PORT}" if _LAN_ADDRESSES else ""
PUBLIC_URL = SITE_URL or LAN_URL

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *env.names("LEECHBOOK_ALLOWED_HOSTS")]
if _LAN_PORT:
    ALLOWED_HOSTS += _LAN_ADDRESSES + lan.host_names()
_SITE_HOST = urlsplit(SITE_URL).hostname
if _SITE_HOST:
    ALLOWED_HOSTS.append(_SITE_HOST)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
TRUSTED_PROXIES = env.names("LEECHBOOK_TRUSTED_PROXIES", "127.0.0.1")

if SITE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # HSTS covers every port of a host, so it would lock browsers out of any plain HTTP service beside this one.
    # It is the host's choice, and never reaches subdomains.
    SECURE_HSTS_SECONDS = env.number("LEECHBOOK_HSTS_DAYS", 0, least=0) * 24 * 3600
    SILENCED_SYSTEM_CHECKS = ["security.W004", "security.W005", "security.W021"]

# Accounts

OPEN_SIGNUP = env.flag("LEECHBOOK_OPEN_SIGNUP")
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = ["campaigns.limits.LimitedSignIn"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Browsers share cookies between the ports of one host, so ours have names that no other local site uses.
SESSION_COOKIE_NAME = "leechbook_session"
CSRF_COOKIE_NAME = "leechbook_csrf"
SESSION_COOKIE_AGE = 365 * 24 * 3600
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)

_MAIL = env.mail_server()
EMAIL_ENABLED = bool(_MAIL)
EMAIL_HOST = _MAIL.get("EMAIL_HOST") or "localhost"
EMAIL_PORT = _MAIL.get("EMAIL_PORT") or 25
EMAIL_HOST_USER = _MAIL.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _MAIL.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _MAIL.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _MAIL.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("LEECHBOOK_EMAIL_FROM", f"leechbook@{_SITE_HOST or 'localhost'}")

# Limits, in bytes. config.server.bodies applies them before Django sees the request.

MEGABYTE = 1024 * 1024
BODY_LIMIT = 5 * MEGABYTE
PORTRAIT_LIMIT = 8 * MEGABYTE  # a phone's photos are often larger than any other file
RESTORE_LIMIT = env.number("LEECHBOOK_RESTORE_LIMIT_MB", 200) * MEGABYTE
DATA_UPLOAD_MAX_MEMORY_SIZE = max(RESTORE_LIMIT, 2 * BODY_LIMIT)
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000  # as many entries as the import page previews
FILE_UPLOAD_MAX_MEMORY_SIZE = 2 * BODY_LIMIT  # or each of an import's files would be a temporary file, held open
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a selection may name every character of a campaign

AUTOMATIC_BACKUPS = env.flag("LEECHBOOK_AUTOMATIC_BACKUPS", default=True)
THREADS = env.number("LEECHBOOK_THREADS", 6)
HEAVY_WORKERS = env.number("LEECHBOOK_HEAVY_WORKERS", 2)

# Quotas

CAMPAIGNS_PER_ACCOUNT = env.number("LEECHBOOK_CAMPAIGNS_PER_ACCOUNT", 1000)
BYTES_PER_ACCOUNT = env.number("LEECHBOOK_MB_PER_ACCOUNT", 2048) * MEGABYTE
JOBS_PER_ACCOUNT = env.number("LEECHBOOK_JOBS_PER_ACCOUNT", 8)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": "config.logs.WithoutTokens", "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.server": {"level": "INFO", "handlers": ["stderr"], "propagate": False},
    },
}

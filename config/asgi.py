"""What uvicorn serves: static files, and Django behind the wrapper that keeps live streams open."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()

from config.server import wsgi  # noqa: E402 (these import models, which need Django to be set up)
from config.server.application import Application  # noqa: E402

application = Application(ServeStatic(_django, settings.STATIC_ROOT, settings.STATIC_URL, allow_all_origins=False))
wsgi.settle()

import os
import re
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_django = get_wsgi_application()
_BOUNDARY = re.compile(r'\bboundary=("[^";]*"|[^;\s]*)', re.IGNORECASE)


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    """The site speaks UTF-8 only. Django would decode with any codec that a request names."""
    kind, _, parameters = environ.get("CONTENT_TYPE", "").partition(";")
    if parameters:
        boundary = _BOUNDARY.search(parameters)
        environ["CONTENT_TYPE"] = f"{kind}; {boundary[0]}" if boundary else kind
    return _django(environ, start_response)

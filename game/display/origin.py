"""Where the site is, for the links that must be absolute."""

from django.conf import settings
from django.http import HttpRequest


def origin(request: HttpRequest) -> str:
    public: str = settings.SITE_URL
    return public or f"{request.scheme}://{request.get_host()}"

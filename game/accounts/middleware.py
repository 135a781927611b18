from typing import cast

from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from game.accounts.sessions import SessionStore


class SessionMiddleware(middleware.SessionMiddleware):
    """In place of Django's, which lets a late request undo a sign-in.

    That one deletes the cookie when it finds an unknown key, and sets it again after every
    write. A request still carrying the key from before a sign-in would thus replace the new one.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        name, session = settings.SESSION_COOKIE_NAME, cast(SessionStore, request.session)
        if not session.accessed:
            return response
        patch_vary_headers(response, ("Cookie",))
        if response.status_code >= 500:
            return response
        if (session.modified and not session.is_empty()) or session.renewal_due:
            session.save()
        if session.session_key and session.renewed:
            response.set_cookie(
                name,
                session.session_key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        elif session.flushed:
            response.delete_cookie(name, samesite="Lax")
        return response

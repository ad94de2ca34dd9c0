from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from campaigns import heavy
from campaigns.heavy import jobs
from campaigns.quotas import OverQuota
from config import errors

Handler = Callable[[HttpRequest], HttpResponseBase]

ONE_PACKET = 1400
TOO_MANY_JOBS = (
    "This account already has as many long jobs running as it may, such as imports, restores and advances of a crowd. "
    "Nothing was changed. Try again when one has finished."
)
STOPPED = "Stopped. Nothing was changed."


class CompressLargePages(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and len(response.content) < ONE_PACKET:
            return response
        if response.get("Content-Type") == "application/gzip":
            return response
        return super().process_response(request, response)


def private_pages(get_response: Handler) -> Handler:
    """Pages run only our own scripts, and no cache keeps them."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def no_null_characters(get_response: Handler) -> Handler:
    """PostgreSQL can't hold one, so a search for one would be a server error. Forms refuse their own."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return errors.answer(request.path, 400, "invalid", "An address can't hold a null character.")
        return get_response(request)

    return middleware


def large_bodies_need_an_account(get_response: Handler) -> Handler:
    """The CSRF check reads a form before any view checks who sent it. The API checks its token first."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        large = int(request.META.get("CONTENT_LENGTH") or 0) > 2 * settings.BODY_LIMIT
        if large and not errors.is_api(request.path) and not request.user.is_authenticated:
            return errors.answer(request.path, 413, "too_large", "Sign in before you send a file this large.")
        return get_response(request)

    return middleware


def well_formed_page_address(get_response: Handler) -> Handler:
    """Views read it once their command has run, when it is too late to refuse."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            _ = request.htmx.current_url_abs_path  # type: ignore[attr-defined]
        except ValueError:
            return errors.answer(request.path, 400, "invalid", "HX-Current-URL is not an address.")
        return get_response(request)

    return middleware


class HandOverHeavyWork:
    """A request that turns out to be heavy is given up, with nothing saved, for a worker process to do."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        meter = request.META.get(heavy.METER)
        if not meter:
            return self._get_response(request)
        try:
            with meter.running():
                # The API weighs a body itself, once it has checked the token.
                if request.method == "POST" and not errors.is_api(request.path) and request.user.is_authenticated:
                    heavy.weigh_body(request)
                response = self._get_response(request)
        except heavy.Interruption as interruption:
            return self._answer(request, interruption)
        if isinstance(response, _Interrupted):
            return self._answer(request, response.interruption)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        """Django would turn a view's exception into a server error before `__call__` saw it."""
        if isinstance(error, heavy.Interruption):
            return _Interrupted(error)
        return None

    def _answer(self, request: HttpRequest, interruption: heavy.Interruption) -> HttpResponseBase:
        if isinstance(interruption, heavy.Stopped):
            return _not_done(request, 409, "stopped", STOPPED)
        account = jobs.account_for(request)
        if not account:
            # There is nobody to count a job for, so it is done here, with no meter running.
            return self._get_response(request)
        job = jobs.begin(account, request.path, reads=request.method != "POST")
        if not job:
            return _not_done(request, 429, "too_many_requests", TOO_MANY_JOBS)
        return jobs.HandOver(job)


class _Interrupted(HttpResponse):
    def __init__(self, interruption: heavy.Interruption) -> None:
        super().__init__()
        # Its traceback would keep the whole abandoned game in memory.
        self.interruption = interruption.with_traceback(None)


class ShowQuotas(MiddlewareMixin):
    """For the plain forms that make a campaign. Commands and the API show it as they do any refusal."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if isinstance(error, OverQuota):
            return _not_done(request, 409, error.code, error.message)
        return None


def _not_done(request: HttpRequest, status: int, code: str, message: str) -> HttpResponseBase:
    """A plain form goes back to its page."""
    page = request.headers.get("Referer", "")
    is_plain_form = request.method == "POST" and not errors.is_api(request.path) and "HX-Request" not in request.headers
    if is_plain_form and url_has_allowed_host_and_scheme(page, request.get_host()):
        messages.warning(request, message)
        return HttpResponseRedirect(page)
    return errors.answer(request.path, status, code, message)

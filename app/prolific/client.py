"""HTTP to Prolific. The token goes to the configured address alone, and into no message."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx

from causelab.errors import UserError

API_URL = "https://api.prolific.com/api/v1"
TIMEOUT = httpx.Timeout(30, connect=10)
WAITS: tuple[float, ...] = (1, 2, 4, 8)
"""Seconds before each further try, while Prolific answers 429."""
LOOPBACK = ("127.0.0.1", "::1", "localhost")
LONGEST_DETAIL = 300


class ProlificError(UserError):
    """A call failed. Unless it is a RefusedError, Prolific may have carried it out."""


class RefusedError(ProlificError):
    """Prolific did nothing. `code` is its HTTP status, or 0 if it was never reached."""

    def __init__(self, message: str, code: int = 0) -> None:
        super().__init__(message)
        self.code = code


def has_token(environment: Mapping[str, str]) -> bool:
    return bool(environment.get("PROLIFIC_TOKEN", "").strip())


@contextmanager
def connect(environment: Mapping[str, str]) -> Iterator["Client"]:
    token = environment.get("PROLIFIC_TOKEN", "").strip()
    if not token:
        raise UserError("This needs a Prolific API token. Set PROLIFIC_TOKEN on the server.")
    if not re.fullmatch("[!-~]+", token):
        raise UserError("PROLIFIC_TOKEN has spaces or unusual characters. Copy it from Prolific again.")
    base = _base(environment.get("PROLIFIC_API_URL", "").strip() or API_URL)
    secure = base.scheme == "https"
    # Without TLS, a proxy named in the environment could read the token.
    with httpx.Client(base_url=base, timeout=TIMEOUT, verify=secure, trust_env=secure) as http:
        yield Client(http, token)


def _base(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if not ((url.scheme == "https" and url.host) or (url.scheme == "http" and url.host in LOOPBACK)):
        raise UserError("PROLIFIC_API_URL must start with https://, unless it is on this machine.")
    return url.copy_with(path="/api/v1") if url.path == "/" else url


class Client:
    """Follows no redirect, and no link in an answer."""

    def __init__(self, http: httpx.Client, token: str) -> None:
        self._http, self._token = http, token

    def send(self, method: str, path: str, *, once: bool = False, **content: Any) -> httpx.Response:
        """Tries again only after a 429, and with `once` not even then. Raises ProlificError."""
        headers = {"Authorization": f"Token {self._token}"}
        for wait in () if once else WAITS:
            try:
                return self._request(method, path, headers=headers, **content)
            except RefusedError as refusal:
                if refusal.code != 429:
                    raise
            time.sleep(wait)
        return self._request(method, path, headers=headers, **content)

    def public(self, path: str) -> httpx.Response:
        """Get a path outside the API, without the token."""
        return self._request("GET", self._http.base_url.copy_with(path=path))

    def _request(self, method: str, path: str | httpx.URL, **options: Any) -> httpx.Response:
        try:
            response = self._http.request(method, path, **options)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise RefusedError("Prolific cannot be reached. Try again later.") from None
        except httpx.HTTPError:
            raise ProlificError("Prolific did not answer in time, or broke off.") from None
        code = response.status_code
        if response.is_success:
            return response
        if code == 401:
            raise RefusedError("Prolific does not accept the token. Check PROLIFIC_TOKEN.", code)
        detail = " ".join(_detail(response).replace(self._token, "…").replace("\0", "").split())
        said = f"({code}): {detail[:LONGEST_DETAIL]}" if detail else f"({code})."
        if response.is_client_error and code != 408:
            raise RefusedError(f"Prolific refused {said}", code)
        raise ProlificError(f"Prolific failed {said}")


def _detail(response: httpx.Response) -> str:
    """The words of an error, in either of its shapes."""
    try:
        body = response.json()
    except ValueError:
        return ""
    error = body.get("error", body) if isinstance(body, dict) else body
    if isinstance(error, dict):
        error = [error.get("title") or error.get("message"), error.get("detail")]
    return _words(error)


def _words(detail: object) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{name}: {_words(value)}" for name, value in detail.items())
    return " ".join(map(_words, detail)) if isinstance(detail, list) else str(detail or "")

"""Running behind a reverse proxy, perhaps under a sub-path."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from causelab.errors import UserError
from causelab.lab import Lab


def prefix(lab: Lab) -> str:
    """The path of CAUSELAB_PUBLIC_URL, such as `/lab`. Empty at the root."""
    return urlsplit(lab.public_url or "").path


def within(mount: str, path: str) -> str:
    """A path without the prefix, which a proxy may or may not have taken off."""
    return path.removeprefix(mount) if f"{path}/".startswith(f"{mount}/") else path


def behind_proxy(lab: Lab, app: WSGIApplication) -> WSGIApplication:
    """Anyone can send X-Forwarded headers, so they count only if CAUSELAB_PROXIES says who sets them."""
    mount, proxies = prefix(lab), lab.environment.get("CAUSELAB_PROXIES") or "0"
    if not proxies.isdecimal():
        raise UserError("CAUSELAB_PROXIES must be the number of proxies in front of causelab, such as 1.")

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["SCRIPT_NAME"], environ["PATH_INFO"] = mount, within(mount, environ["PATH_INFO"])
        return app(environ, start_response)

    inner = mounted if mount else app
    return ProxyFix(inner, x_for=int(proxies), x_proto=1, x_host=1) if int(proxies) else inner

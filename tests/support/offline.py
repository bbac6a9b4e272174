"""What keeps every test away from the real Prolific."""

from urllib.parse import urlsplit

from causelab.prolific.client import LOOPBACK


def check_local(url):
    # Not an Exception, so that no code under test can catch it and go on.
    if urlsplit(str(url)).hostname not in LOOPBACK:
        raise SystemExit(f"Tests stay on this machine, but this is a request for {url}")


def local_only(send):
    """An httpx transport's `handle_request`, refusing other hosts before any connection is made."""

    def guarded(transport, request):
        check_local(request.url)
        return send(transport, request)

    guarded.local_only = True
    return guarded


def check_environment(environment):
    """For another process, where no guard runs: a token must come with the address of a stand-in."""
    if environment.get("PROLIFIC_TOKEN"):
        check_local(environment.get("PROLIFIC_API_URL", ""))
    return environment

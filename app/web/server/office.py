"""Passing requests to the back office, which listens on a loopback port of its own."""

import httpx

from causelab.web.server.messages import Scope, Send, busy, header

_CLIENT = b"causelab-client"
_OF_ONE_HOP = {b"connection", b"keep-alive", b"transfer-encoding", b"upgrade", b"expect", b"date", b"server"}
_REPLACED = {*_OF_ONE_HOP, b"content-length", _CLIENT}


class Relay:
    def __init__(self, port: int) -> None:
        self._url = f"http://127.0.0.1:{port}"
        # A connection a request, so that none is left over from a back office that has been replaced.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self._transport = httpx.AsyncHTTPTransport(limits=limits, verify=False)

    async def serve(self, scope: Scope, body: bytes, send: Send) -> None:
        headers = [(name, value) for name, value in scope["headers"] if name not in _REPLACED]
        headers.append((_CLIENT, scope["client"][0].encode() if scope["client"] else b""))
        target = scope["raw_path"] + (b"?" + scope["query_string"] if scope["query_string"] else b"")
        request = httpx.Request(
            scope["method"], self._url, headers=headers, content=body, extensions={"target": target}
        )
        try:
            response = await self._transport.handle_async_request(request)
        except httpx.TransportError:
            raise busy() from None
        try:
            headers = [pair for pair in response.headers.raw if pair[0].lower() not in _OF_ONE_HOP]
            await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
            async for piece in response.aiter_raw():
                await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            await response.aclose()


def as_received(scope: Scope) -> Scope:
    """In the back office: the request, with the address that the worker had it from."""
    return scope | {"client": (header(scope, _CLIENT).decode("latin-1"), 0)}

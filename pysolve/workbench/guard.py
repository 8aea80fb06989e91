"""Lets in only the page that this server gave out.

Loopback alone is not enough: other users of the machine can reach it, and so can any web site
that is open in the browser.
"""

import secrets

from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

KEY_HEADER = "x-pysolve-key"
_NAMES = ("127.0.0.1", "localhost")
_HTTP_PORT = 80
"""Browsers leave it out of an address."""


class Guard:
    def __init__(self, app: ASGIApp, key: str, port: int) -> None:
        self._app, self._key = app, key
        self._hosts = {f"{name}:{port}" for name in _NAMES}
        if port == _HTTP_PORT:
            self._hosts.update(_NAMES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if objection := self._objection(Request(scope)):
            await PlainTextResponse(objection, 403)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _objection(self, request: Request) -> str | None:
        # A site can point its own name at 127.0.0.1, but the browser still sends that name.
        host = request.headers.get("host")
        if host not in self._hosts:
            return "The workbench answers only at the address that it printed."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The workbench answers only its own page."
        key = request.headers.get(KEY_HEADER) or request.query_params.get("key", "")
        if not secrets.compare_digest(key.encode(), self._key.encode()):
            return "The key is missing or old. Open the address that `pysolve serve` printed."
        return None

"""The workbench's addresses: the page, its questions, and the files on disk."""

import asyncio
import json
import os
import secrets
import threading
from collections.abc import AsyncIterator
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route

from pysolve.model.errors import InputError
from pysolve.report.pictures.templating import fill_template
from pysolve.workbench.answers import KINDS, Answer, Question
from pysolve.workbench.saving import save
from pysolve.workbench.setups import BadRequest, Bench, Setup, field
from pysolve.workbench.workers import Workers

MOST_BYTES = 2 * 2**20
_TEMPLATES = os.path.join(os.path.dirname(__file__), "templates")
_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class TooLarge(BadRequest):
    pass


class App:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._workers = Workers(bool(bench.options.get("allow_scripts")))
        self._open: dict[str, Question] = {}
        self.asgi = Starlette(
            routes=[
                Route("/", self._page),
                Route("/ask", self._ask, methods=["POST"]),
                Route("/cancel", self._cancel, methods=["POST"]),
                Route("/revision", self._revision, methods=["POST"]),
                Route("/save", self._save, methods=["POST"]),
            ],
            exception_handlers={BadRequest: _refusal, ClientDisconnect: _refusal},
        )

    def close(self) -> None:
        for question in list(self._open.values()):
            question.cancelled.set()
        self._workers.close()

    def _page(self, request: Request) -> Response:
        nonce, menu = secrets.token_urlsafe(16), self._bench.listing
        headers = {
            "Content-Security-Policy": _POLICY.format(nonce=nonce),
            "Cache-Control": "no-store",
            "Referrer-Policy": "same-origin",
        }
        page = fill_template("workbench.html", _TEMPLATES, nonce=nonce, menu=menu)
        return HTMLResponse(page, headers=headers)

    async def _ask(self, request: Request) -> Response:
        """The news of a question come as they happen, one JSON object a line."""
        body = await _read(request)
        if (kind := field(body, "kind", str)) not in KINDS:
            raise BadRequest("there is no such kind of question")
        loop, news = asyncio.get_running_loop(), asyncio.Queue[Answer]()

        def tell(item: Answer) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(news.put_nowait, item)

        setup, moves = Setup(self._bench, body), field(body, "moves", list)
        question = Question(kind, setup, moves, self._workers, tell)
        return StreamingResponse(self._lines(question, news), media_type="application/x-ndjson")

    async def _lines(self, question: Question, news: asyncio.Queue[Answer]) -> AsyncIterator[str]:
        ticket = secrets.token_hex(8)
        self._open[ticket] = question
        threading.Thread(target=question.run, daemon=True).start()
        try:
            item: Answer = {"ticket": ticket}
            while "answer" not in item and "error" not in item:
                yield json.dumps(item) + "\n"
                item = await news.get()
            yield json.dumps(item) + "\n"
        finally:  # Also when the page has gone, or has asked something newer.
            self._open.pop(ticket).cancelled.set()

    async def _cancel(self, request: Request) -> Response:
        """The question is still answered, with how far the search got."""
        if question := self._open.get(field(await _read(request), "ticket", str)):
            question.cancelled.set()
        return JSONResponse({})

    async def _revision(self, request: Request) -> Response:
        """The page keeps asking, and so learns of a file that an editor has saved."""
        setup = Setup(self._bench, await _read(request))
        return JSONResponse({"revision": await run_in_threadpool(setup.read_files)})

    async def _save(self, request: Request) -> Response:
        body = await _read(request)
        path, text, stamp = (field(body, name, str) for name in ("file", "text", "stamp"))
        try:
            return JSONResponse({"stamp": save(self._bench.named, path, text, stamp)})
        except InputError as error:
            return PlainTextResponse(str(error), 409)


async def _read(request: Request) -> Any:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MOST_BYTES:
            raise TooLarge(f"the puzzle and the edits may take {MOST_BYTES >> 20} MB at most")
    try:
        body = json.loads(data)
        json.dumps(body, ensure_ascii=False).encode()  # Half of a surrogate pair is no text.
    except (ValueError, RecursionError):
        raise BadRequest("the request is not JSON in Unicode") from None
    return body


def _refusal(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 413 if isinstance(error, TooLarge) else 400)

"""The three routes: the page, its files, and its socket."""

import hashlib
import mimetypes
import re
import secrets
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from urllib.parse import quote

from fastapi import FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from clobber.app import Services, learning
from clobber.locale import _, current_language, languages
from clobber.web import channel
from clobber.web.database import Database
from clobber.web.guard import Guard, address_of
from clobber.web.page import STATIC, build, page
from clobber.web.pool import Pool
from clobber.web.public import Public
from clobber.web.quotas import PublicStore
from clobber.web.store import SqliteStore

_SECRET_COOKIE = "clobber-visitor"
_SECRET = re.compile(rf"(?:^|;) *{_SECRET_COOKIE}=([A-Za-z0-9_-]{{43}})(?:;|$)")
_COOKIE_SECONDS = 400 * 24 * 3600
_NO_COOKIE = 4001
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(
    database: Database,
    names: Collection[str],
    lan_url: Callable[[], str | None],
    threads: int,
    public: Public | None = None,
) -> Guard:
    """`lan_url` says where other devices reach the server, if they can."""
    quick, slow = Pool(min(threads, 2), niceness=4), Pool(threads, niceness=10)
    store = PublicStore(database, public.storage_bytes) if public else SqliteStore(database)
    services = Services(store, quick, slow)
    # Now, rather than while somebody waits for a move.
    learning.book()
    for language in languages():
        page(language)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        if isinstance(store, PublicStore):
            services.games.start(store.keep_sweeping(services.games))
        yield
        for part in (services.games, quick, slow, store):
            await part.close()

    # Whatever the environment asks for, nothing about a class is sent anywhere.
    app = FastAPI(openapi_url=None, lifespan=lifespan, telemetry={"auto_configure": False})
    # These overrule the system's. Windows' registry may call scripts text, which no browser runs.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.exception_handler(HTTPException)
    async def not_here(_request: Request, error: HTTPException) -> Response:
        return PlainTextResponse(_("There is no such page."), error.status_code)

    @app.api_route("/", methods=["GET", "HEAD"])
    async def index(request: Request) -> Response:
        response = HTMLResponse(page(current_language()), headers={"Cache-Control": "no-store"})
        # Lax, or a link opened from a chat would come without the secret, and replace it.
        response.set_cookie(
            _SECRET_COOKIE,
            _secret_of(request) or secrets.token_urlsafe(32),
            max_age=_COOKIE_SECONDS,
            path=quote(request.scope["root_path"]) + "/",
            secure=request.scope["scheme"] == "https",
            httponly=True,
            samesite="lax",
        )
        return response

    @app.websocket("/socket")
    async def socket(socket: WebSocket) -> None:
        # A visitor may leave at any time, even before the greeting.
        with suppress(WebSocketDisconnect):
            await greet_and_serve(socket)

    async def greet_and_serve(socket: WebSocket) -> None:
        await socket.accept()
        if not (secret := _secret_of(socket)):
            await socket.close(_NO_COOKIE)
            return
        visitor = hashlib.sha256(secret.encode()).hexdigest()
        await store.arrive(visitor, address_of(socket))
        # Strangers are not told the addresses of the server's own network.
        urls = {"publicUrl": str(public.url), "lanUrl": None} if public else {"lanUrl": lan_url()}
        await socket.send_json({"hello": {"build": build(), **urls}})
        await channel.serve(socket, services, visitor, address_of(socket))

    return Guard(app, names, public, _advise)


def _advise(text: str) -> None:
    with suppress(OSError):
        print(text, flush=True)


def _secret_of(request: HTTPConnection) -> str | None:
    """Of two servers under one name, the one with the longer path has its cookie first."""
    found = _SECRET.search(";".join(request.headers.getlist("cookie")))
    return found[1] if found else None

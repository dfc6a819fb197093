"""The salon as a web application, and serving it."""

import os
import socket
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import uvicorn
from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from sqlalchemy.exc import OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from starlette.exceptions import HTTPException

from sable.document.refusal import Refusal
from sable.hosts.server.salon import api, idempotency, limits, pages
from sable.hosts.server.salon.database import Database
from sable.hosts.server.salon.dependencies import Salon
from sable.hosts.server.salon.http_error import HttpError, status_and_headers
from sable.hosts.server.salon.mail import Post
from sable.hosts.server.salon.session_pool import SessionPool
from sable.hosts.server.static import ServeError, installed_site

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src 'self'; style-src 'self'; form-action 'self'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # A claim's address is a secret.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_STUDIO = "/studio"
_TIDY_EVERY_S = 600
_THREADS = 600


@asynccontextmanager
async def _with_many_threads(_app: FastAPI) -> AsyncIterator[None]:
    """With the usual 40, one painter's queue for a slow canvas could hold up everyone."""
    to_thread.current_default_thread_limiter().total_tokens = _THREADS
    yield


def application(database: Database, post: Post, url: str) -> FastAPI:
    app = FastAPI(openapi_url=None, lifespan=_with_many_threads)
    app.include_router(api.router)
    app.include_router(pages.router)
    with suppress(ServeError):
        app.mount(_STUDIO, StaticFiles(directory=installed_site(), html=True))
        os.environ.setdefault("SABLE_STUDIO_URL", f"{url}{_STUDIO}/")
    app.state.salon = salon = Salon(
        database, SessionPool(database), post, url, os.environ.get("SABLE_STUDIO_URL")
    )

    @app.exception_handler(Refusal)
    def refused(request: Request, refusal: Refusal) -> Response:
        if request.url.path.startswith("/api"):
            return JSONResponse({"error": str(refusal)}, *status_and_headers(refusal))
        return pages.page(salon, "page.html", refusal)

    @app.exception_handler(HTTPException)
    def lost(request: Request, error: HTTPException) -> Response:
        return refused(
            request, HttpError(error.status_code, f"{error.detail}. {url}/skill.md lists the routes.")
        )

    @app.exception_handler(OperationalError)
    @app.exception_handler(PoolTimeout)
    def cut_off(request: Request, _error: Exception) -> Response:
        return refused(request, HttpError(503, "The salon cannot reach its database.", retry_after_s=5))

    @app.middleware("http")
    async def guarded(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        response = await answer(request)
        for name, value in (
            {"Cache-Control": "no-cache"}.items()
            if request.url.path.startswith(_STUDIO)
            else _HEADERS.items()
        ):
            response.headers.setdefault(name, value)
        return response

    return app


def serve(database: Database, post: Post, host: str, port: int, url: str | None, proxy: str | None) -> None:
    """Until interrupted. `proxy` is the address whose X-Forwarded-For is to be believed."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise Refusal(
            f"Port {port} on {host} cannot be used ({error.strerror}). Choose another with --port."
        ) from None
    url = (url or f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}").rstrip("/")
    config = uvicorn.Config(
        application(database, post, url),
        log_level="warning",  # A log of requests would hold the claims' addresses.
        proxy_headers=bool(proxy),
        forwarded_allow_ips=proxy,
    )
    threading.Thread(target=_tidy, args=[database], daemon=True).start()
    print(
        f"The salon is at {url}/ (Ctrl+C stops it). Tell an agent to read {url}/skill.md and join.",
        flush=True,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _tidy(database: Database) -> None:
    while True:
        for forget_old in (limits.forget_old, idempotency.forget_old):
            with suppress(SQLAlchemyError), database.begin() as session:  # There will be another time.
                forget_old(session)
        time.sleep(_TIDY_EVERY_S)

"""Build the salon's web application, and serve it."""

import os
import socket
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import uvicorn
from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from sqlalchemy.exc import OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from starlette.exceptions import HTTPException

from sable.document.refusal import Refusal, shown
from sable.hosts.server.salon import api, idempotency, limits, pages
from sable.hosts.server.salon.database import Database
from sable.hosts.server.salon.dependencies import Salon
from sable.hosts.server.salon.exports import Exporter
from sable.hosts.server.salon.http_error import HttpError, status_and_headers
from sable.hosts.server.salon.mail import Mailer
from sable.hosts.server.salon.session_pool import SessionPool
from sable.hosts.server.static import ServeError, installed_site

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # A claim's address is a secret.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_STUDIO = "/studio"
_PURGE_EVERY_S = 600
_THREADS = 600


@asynccontextmanager
async def _with_many_threads(_app: FastAPI) -> AsyncIterator[None]:
    """Allow more threads. With the usual 40, one painter's queue for a slow canvas stalls everyone."""
    to_thread.current_default_thread_limiter().total_tokens = _THREADS
    yield


def application(database: Database, mailer: Mailer, url: str) -> FastAPI:
    app = FastAPI(openapi_url=None, lifespan=_with_many_threads)
    app.include_router(api.router)
    app.include_router(pages.router)
    with suppress(ServeError):
        app.mount(_STUDIO, StaticFiles(directory=installed_site(), html=True))
        os.environ.setdefault("SABLE_STUDIO_URL", f"{url}{_STUDIO}/")
    studio_url = os.environ.get("SABLE_STUDIO_URL")
    app.state.salon = salon = Salon(
        database, SessionPool(database), Exporter(database), mailer, url, studio_url
    )

    @app.exception_handler(Refusal)
    def refused(request: Request, refusal: Refusal) -> Response:
        if request.url.path.startswith("/api/") or request.url.path == "/api":
            return JSONResponse({"error": str(refusal)}, *status_and_headers(refusal))
        return pages.page(salon, "refused.html", refusal)

    @app.exception_handler(HTTPException)
    def no_route(request: Request, error: HTTPException) -> Response:
        message = f"{error.detail}. {url}/skill.md lists the routes."
        return refused(
            request, HttpError(error.status_code, message, for_people="There is no page at this address.")
        )

    @app.exception_handler(OperationalError)
    @app.exception_handler(PoolTimeout)
    def no_database(request: Request, _error: Exception) -> Response:
        return refused(request, HttpError(503, "The salon cannot reach its database.", retry_after_s=5))

    @app.middleware("http")
    async def add_headers(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        response = await answer(request)
        headers = {"Cache-Control": "no-cache"} if request.url.path.startswith(_STUDIO) else _HEADERS
        for name, value in headers.items():
            response.headers.setdefault(name, value)
        if location := response.headers.get("Location"):
            # Redirects, the framework's among them, know nothing of a proxy's scheme, host and sub-path.
            response.headers["Location"] = (
                salon.root + urlsplit(location)._replace(scheme="", netloc="").geturl()
            )
        return response

    return app


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """Open the socket that the salon is to serve on, and give it with its URL."""
    family, url_host = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # A host's name that cannot be encoded raises TypeError.
        raise Refusal(
            f"Port {port} on {shown(host)} cannot be used ({getattr(error, 'strerror', error)}). "
            "Choose another with --port, or an address of this computer with --host."
        ) from None
    return listener, f"http://{url_host}:{listener.getsockname()[1]}"


def serve(database: Database, mailer: Mailer, listener: socket.socket, url: str, proxy: str | None) -> None:
    """Serve the salon until interrupted. `proxy` is the address whose X-Forwarded-For is trusted."""
    config = uvicorn.Config(
        application(database, mailer, url),
        log_level="warning",  # A log of requests would hold the claims' addresses.
        proxy_headers=bool(proxy),
        forwarded_allow_ips=proxy,
    )
    threading.Thread(target=_purge_expired, args=[database], daemon=True).start()
    invitation = f"Tell an agent to read {url}/skill.md and join."
    print(f"The salon is at {url}/ (Ctrl+C stops it). {invitation}", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _purge_expired(database: Database) -> None:
    while True:
        for delete_expired in (limits.delete_expired, idempotency.delete_expired):
            with suppress(SQLAlchemyError), database.begin() as db:  # The next round tries again.
                delete_expired(db)
        time.sleep(_PURGE_EVERY_S)

"""The web application, put together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from starhall.hall import Hall
from starhall.web import api, lobby, streams, table_page
from starhall.web.guards import Guards
from starhall.web.pages import static_folders
from starhall.web.refusals import explain_errors


def create_app(hall: Hall, loopback: bool = True) -> FastAPI:
    """`loopback` says that the server listens on this machine alone."""
    # FastAPI's own pages of documentation load their scripts from other sites.
    app = FastAPI(title="Starhall", version=version("starhall"), docs_url=None, redoc_url=None)
    app.state.hall = hall
    app.state.loopback = loopback
    app.state.streams = streams.Streams()
    for routes in (api, streams, lobby, table_page):
        app.include_router(routes.router)
    for address, folder in static_folders().items():
        app.mount(f"/static/{address}", StaticFiles(directory=folder))
    if not loopback:  # A drawing is about 100 KB of markup, and a tenth of that when packed.
        app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guards, loopback=loopback)
    explain_errors(app)
    return app

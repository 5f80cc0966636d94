"""The web application, put together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from starhall.hall import Hall
from starhall.web import api, charts, desk, lobby, own_components, replay_page, rules_page, sequels, streams, table_page
from starhall.web.bodies import SCHEMAS
from starhall.web.clerk import Clerk
from starhall.web.guards import Guards
from starhall.web.pages import static_folders
from starhall.web.policy import Policy
from starhall.web.rations import Ration
from starhall.web.refusals import explain_errors

PARTS = (api, table_page, streams, desk, lobby, own_components, replay_page, rules_page, charts, sequels)
EXPORTS_A_MINUTE = 20


def create_app(hall: Hall, policy: Policy) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from other sites.
    app = FastAPI(title="Starhall", version=version("starhall"), docs_url=None, redoc_url=None)
    app.state.hall, app.state.policy = hall, policy
    app.state.clerk = Clerk(hall, api.shown)
    app.state.streams = streams.Streams(policy.streams)
    app.state.new_tables = Ration(policy.tables, 3600, "One address may make at most {} tables an hour.")
    app.state.exports = Ration(EXPORTS_A_MINUTE, 60, "One address may export at most {} games a minute.")
    for routes in PARTS:
        app.include_router(routes.router)
    app.openapi()["components"]["schemas"] |= SCHEMAS
    for address, folder in static_folders().items():
        app.mount(f"/static/{address}", StaticFiles(directory=folder))
    if not policy.loopback or policy.site:  # A drawing is about 100 KB of markup, and a tenth of that when packed.
        app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guards, policy=policy)
    explain_errors(app)
    return app

"""The experimenter's pages. To add some, put a module in `pages`, and for a tab add a line in `tabs`."""

import importlib
import pkgutil

from flask import Flask

from causelab.web.dashboard import errors, filters, pages, tabs
from causelab.web.dashboard.routing import blueprint
from causelab.web.dashboard.visitor import DashboardCookie

for _module in pkgutil.iter_modules(pages.__path__):
    importlib.import_module(f"{pages.__name__}.{_module.name}")
errors.register(blueprint)
blueprint.context_processor(tabs.page_context)


def register(app: Flask) -> None:
    app.session_interface = DashboardCookie()
    # A form may stay open for as long as its login lasts.
    app.config.update(SESSION_COOKIE_NAME="causelab", SESSION_COOKIE_SAMESITE="Lax", WTF_CSRF_TIME_LIMIT=None)
    app.jinja_env.filters.update(filters.FILTERS)
    app.jinja_env.globals.update(tabs.GLOBALS)
    app.register_blueprint(blueprint)

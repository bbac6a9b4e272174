"""The web application: thin blueprints over the layers below."""

from flask import Flask

from causelab import locations
from causelab.lab import Lab
from causelab.web import api, dashboard, errors, headers, health, paradigms, participant, proxy


def create_app(lab: Lab | None = None) -> Flask:
    """The application for `lab`, or for the installation that the environment names."""
    lab = lab or Lab()
    app = Flask(__name__, template_folder=locations.TEMPLATES, static_folder=locations.STATIC)
    app.extensions["causelab"] = lab
    app.config.update(SECRET_KEY=lab.secret, MAX_CONTENT_LENGTH=1024 * 1024)
    app.after_request(headers.protect)
    errors.register(app)
    app.register_blueprint(health.blueprint)
    app.register_blueprint(api.blueprint)
    app.register_blueprint(paradigms.blueprint)
    app.register_blueprint(participant.blueprint)
    dashboard.register(app)
    app.wsgi_app = proxy.behind_proxy(lab, app.wsgi_app)  # type: ignore[assignment]
    return app

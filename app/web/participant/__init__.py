"""The participant's pages. They set no cookie: a run is addressed by its token alone."""

from flask import Blueprint

from causelab.web.participant import entry, files, notices, run

blueprint = Blueprint("participant", __name__)
blueprint.add_app_template_filter(notices.as_markup, "line")
blueprint.add_url_rule("/s/<path:name>", view_func=entry.consent_page)
blueprint.add_url_rule("/s/<name>", view_func=entry.decide, methods=["POST"])
blueprint.add_url_rule("/r/<path:token>", view_func=run.run_page)
blueprint.add_url_rule("/r/<token>/events", view_func=run.save_events, methods=["POST"])
blueprint.add_url_rule("/pictures/<digest>/<name>", view_func=files.version_file)

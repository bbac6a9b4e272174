"""The report of the runs that the address asks for. These run as jobs, which alone load pandas."""

from typing import TYPE_CHECKING

from flask import g, request, url_for
from markupsafe import Markup

from causelab import jobs
from causelab.web.dashboard.choices import selected

if TYPE_CHECKING:
    from causelab.results.report import Report


def _report() -> "Report":
    jobs.progress(0.1, "reading the runs")
    from causelab.results.report import build_report

    with selected(g.study) as selection:
        report = build_report(selection)
    jobs.progress(0.5, "fitting and drawing")
    return report


def body() -> Markup:
    from causelab.results.report import body_html

    def download(figure: str, format: str) -> str:
        versions = request.args.getlist("version")
        return url_for(".figure", figure=figure, format=format, mode=g.mode, version=versions)

    return body_html(_report(), download)


def page() -> str:
    from causelab.results.report import standalone_html

    return standalone_html(_report())


def figure(name: str, format: str) -> tuple[bytes, str]:
    """With its media type."""
    from causelab.results.report import MEDIA_TYPES

    return _report().figure(name, format), MEDIA_TYPES[format]

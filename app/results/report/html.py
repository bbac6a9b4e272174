"""The report as HTML: one file that stands alone, or a part of another page."""

import base64
from collections.abc import Callable
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from causelab.analysis import scoring
from causelab.analysis.inference import apa, holm
from causelab.analysis.wording import listed
from causelab.locations import STATIC, TEMPLATES
from causelab.results.report.contents import MEDIA_TYPES, Report
from causelab.spec import spoken


def standalone_html(report: Report) -> str:
    """A whole page that needs no other file. Its figures download as SVG."""
    css = Markup((STATIC / "report.css").read_text(encoding="utf-8"))
    return _render("report/page.html", report, css=css)


def body_html(report: Report, download: Callable[[str, str], str]) -> Markup:
    """The report without its title, for a page that links `report.css` and allows `data:` images.

    It has no inline script or style. `download(name, format)` gives the address of a figure's file.
    """
    return Markup(_render("report/body.html", report, download=download))


def _render(template: str, report: Report, **more: object) -> str:
    images = {
        name: f"data:{MEDIA_TYPES['svg']};base64,{base64.b64encode(report.figure(name, 'svg')).decode()}"
        for name in report.figures
    }
    page = _environment().get_template(template)
    return page.render(report=report, study=report.design.study, images=images, **more)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": apa.number, "listed": listed, "spoken": spoken}
    environment.globals |= {
        "apa": apa,
        "holm": holm,
        "formats": list(MEDIA_TYPES),
        "response_model": scoring.RESPONSE_MODEL,
    }
    return environment

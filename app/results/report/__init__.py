"""A study's report, which `causelab report`, the results page and the API share.

`build_report` reads a selection once. Everything else is computed when it is first asked for, and needs no
database: `standalone_html`, `body_html`, `Report.figure` and `Report.fit_rows`.
"""

from causelab.results.report.contents import MEDIA_TYPES, Report, build_report
from causelab.results.report.html import body_html, standalone_html

__all__ = ["MEDIA_TYPES", "Report", "body_html", "build_report", "standalone_html"]

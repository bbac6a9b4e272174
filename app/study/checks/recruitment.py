"""Checks of the eligibility rules, and of the address that returns people to their recruiter."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from causelab.spec import Problem
from causelab.study.schema import Recruitment

# As Qualtrics, SoSci Survey, LimeSurvey, Sona, Gorilla and others write them.
_PLACEHOLDER = re.compile(
    r"[$#]?\{+[^{}]*\}+|\[[^\[\]=]+\](?!=)|<[^<>]+>|(?<==)%\w+%(?=$|[&#])|\$\w+|(?<==)(?:x{3,}|survey_code)(?=$|[&#])|[{}]",
    re.IGNORECASE,
)


def problems(recruitment: Recruitment) -> Iterator[Problem]:
    for problem in (*_of_eligibility(recruitment), *_of_return_url(recruitment)):
        yield problem.under("recruitment")


def _of_eligibility(recruitment: Recruitment) -> Iterator[Problem]:
    rules = recruitment.eligibility
    if rules.in_words() and recruitment.source != "prolific":
        fix = "Remove them, or recruit from Prolific."
        yield Problem(("eligibility",), "Only Prolific applies these rules.", fix)
    if rules.min_age and rules.max_age and rules.min_age > rules.max_age:
        yield Problem(("eligibility", "max_age"), "This is below `min_age`.", "Swap the two.")


def _of_return_url(recruitment: Recruitment) -> Iterator[Problem]:
    url, place = recruitment.return_url, ("return_url",)
    if not url or recruitment.source == "prolific":
        return
    rest = re.sub(r"(?<![$#{])\{(?:id|code)\}(?!\})|#\{id\}$", "0", url)
    # Of the encoded characters, only braces can belong to a placeholder.
    rest = re.sub("%7[BDbd]", lambda found: unquote(found[0]), rest)
    if foreign := _PLACEHOLDER.search(rest):
        message = f"causelab does not fill in `{foreign[0]}`, so nobody would get their credit."
        yield Problem(place, message, "Write `{id}` for the person's id, and `{code}` for their code.")
    elif recruitment.source == "other" and "{id}" not in url:
        fix = "Put `{id}` where their id belongs. If the recruiter needs none, end the address with `#{id}`."
        yield Problem(place, "This address does not tell the recruiter whom to credit.", fix)
    elif recruitment.source == "anonymous" and "{id}" in url:
        yield Problem(
            place, "An anonymous link brings no id for `{id}`.", "Remove it, or set `source: other`."
        )

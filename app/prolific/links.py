"""The links by which people arrive from a recruiter and go back to it."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from causelab.store.identities import Identity
from causelab.study.schema import Recruitment

PROLIFIC_PARAMETERS = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
COMPLETE_URL = "https://app.prolific.com/submissions/complete?cc={code}"

_ID = re.compile(r"[A-Za-z0-9][\w.@+-]{0,99}", re.ASCII)
VISIT = re.compile(r"[\w-]{16,64}", re.ASCII)
# What scripts and templates put where an id should have been, such as `null` or `SURVEY_CODE`.
_NO_ID = re.compile(
    "undefined|null|none|nan|na|nil|x{3,}"
    "|(?:survey|participant|worker|session|study|subject|user|your|prolific|respondent|response|assignment|hit"
    "|panel|panelist|sona|insert|external|unique|[-_.])*(?:[pu]?id|code|token)(?:[-_.]?here|_not_available)?",
    re.IGNORECASE,
)
LAB_PARAMETER = "lab"


def id_parameters(recruitment: Recruitment) -> tuple[str, ...]:
    by_source = {"prolific": PROLIFIC_PARAMETERS, "other": (recruitment.id_parameter,), "anonymous": ()}
    return by_source[recruitment.source]


def entry_link(study_url: str, recruitment: Recruitment) -> str:
    """The link to give the recruiter. Its placeholders must stay unencoded."""
    template = "{0}={{{{%{0}%}}}}" if recruitment.source == "prolific" else "{0}=%SURVEY_CODE%"
    query = "&".join(template.format(name) for name in id_parameters(recruitment))
    return f"{study_url}?{query}" if query else study_url


def lab_link(study_url: str, recruitment: Recruitment) -> str | None:
    """For a computer that participants share: it always starts afresh. Only a study without ids has one."""
    return f"{study_url}?{LAB_PARAMETER}=1" if recruitment.source == "anonymous" else None


def ids(recruitment: Recruitment, parameters: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The recruiter's ids among a link's parameters. One that has two different values is left out."""
    found = {
        name: {value for value in parameters.get(name, ()) if _is_id(value, name)}
        for name in id_parameters(recruitment)
    }
    return {name: min(values) for name, values in found.items() if len(values) == 1}


def _is_id(value: str, name: str) -> bool:
    return bool(_ID.fullmatch(value)) and not _NO_ID.fullmatch(value) and value.lower() != name.lower()


def identify(recruitment: Recruitment, given: Mapping[str, str], visit: str) -> Identity | None:
    """Who is arriving, or None if the link lacks an id. `visit` is the key that their browser remembers."""
    values = [given.get(name) for name in id_parameters(recruitment)]
    if recruitment.source == "prolific":
        person, study, session = values
        return Identity("prolific", person, session, study) if person and session else None
    person = values[0] if values else visit
    return Identity(recruitment.source, person, visit) if person and VISIT.fullmatch(visit) else None


def return_url(recruitment: Recruitment, ending: str, code: str, person: str) -> str | None:
    """Where a person goes with their code. Other recruiters give credit by it, so only completers get it."""
    if recruitment.source == "prolific":
        return COMPLETE_URL.format(code=code)
    if ending != "completed" or not recruitment.return_url:
        return None
    return recruitment.return_url.replace("{id}", quote(person, safe="")).replace("{code}", code)

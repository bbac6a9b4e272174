"""A study file's rules on who may take part, as Prolific's filters."""

from collections.abc import Iterable, Sequence

from causelab.errors import UserError
from causelab.prolific.api import Api
from causelab.spec import Json, suggest
from causelab.study.schema import Eligibility

BLOCKLIST = "previous_studies_blocklist"
CHOSEN = {
    "languages": "fluent-languages",
    "first_languages": "first-language",
    "countries": "current-country-of-residence",
}
YOUNGEST, OLDEST = 18, 100


def filters(prolific: Api, rules: Eligibility) -> list[Json]:
    named = {key: names for key in CHOSEN if (names := getattr(rules, key))}
    choices = prolific.choices() if named else {}
    found = [
        {"filter_id": CHOSEN[key], "selected_values": _ids(key, names, choices.get(CHOSEN[key], {}))}
        for key, names in named.items()
    ]
    if rules.min_approval_rate:
        found.append(_between("approval_rate", rules.min_approval_rate, 100))
    if rules.min_age or rules.max_age:
        found.append(_between("age", rules.min_age or YOUNGEST, rules.max_age or OLDEST))
    return found


def kept(rules: Eligibility, ruled: list[Json]) -> Json:
    """What a listing stores once its filters are known to keep to these rules."""
    return {"rules": {"words": rules.in_words(), "filters": ruled}}


def _ids(key: str, names: Sequence[str], labels: dict[str, str]) -> list[str]:
    ids = {label.casefold(): one for one, label in labels.items()}
    for name in names:
        if name.casefold() not in ids:
            advice = suggest(name, labels.values())
            raise UserError(f"Prolific has no `{name}` for `recruitment.eligibility.{key}`. {advice}")
    return list(dict.fromkeys(ids[name.casefold()] for name in names))


def _between(name: str, lower: int, upper: int) -> Json:
    return {"filter_id": name, "selected_range": {"lower": lower, "upper": upper}}


def by_id(given: Iterable[Json]) -> dict[str, Json]:
    """Without what Prolific adds when it answers."""
    kept = ("filter_id", "selected_values", "selected_range", "weightings")
    return {str(each.get("filter_id")): {key: each[key] for key in kept if each.get(key)} for each in given}


def set_on_site(actual: Iterable[Json], ruled: Iterable[Json]) -> list[Json]:
    """A listing's filters, without those that are just as its rules had them."""
    ours = by_id(ruled)
    return [each for name, each in by_id(actual).items() if each != ours.get(name)]


def merged(carried: Iterable[Json], ruled: Iterable[Json], blocked: Sequence[str]) -> list[Json]:
    """The study file's rules replace filters of their own kind. The others stay, and the blocklist grows."""
    found = by_id([*carried, *ruled])
    if studies := list(dict.fromkeys([*found.get(BLOCKLIST, {}).get("selected_values", ()), *blocked])):
        found[BLOCKLIST] = {"filter_id": BLOCKLIST, "selected_values": studies}
    return list(found.values())


def unmet(ruled: Iterable[Json], actual: Iterable[Json]) -> list[str]:
    """The rules that these filters would let someone break, in words."""
    given = by_id(actual)
    return [spoken(rule) for rule in ruled if not _keeps_to(rule, given.get(rule["filter_id"], {}))]


def _keeps_to(rule: Json, actual: Json) -> bool:
    if "selected_values" in rule:
        return set() < set(map(str, actual.get("selected_values", ()))) <= set(rule["selected_values"])
    wanted, given = rule["selected_range"], actual.get("selected_range", {})
    lower, upper = (given.get(end) for end in ("lower", "upper"))
    lower, upper = (
        end if isinstance(end, int | float) else usual for end, usual in ((lower, YOUNGEST), (upper, OLDEST))
    )
    return bool(wanted["lower"] <= lower and min(upper, OLDEST) <= wanted["upper"])


def spoken(one: Json) -> str:
    return str(one.get("filter_id")).replace("-", " ").replace("_", " ")

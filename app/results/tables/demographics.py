"""Columns from the recruiter's demographic export, once a lab has uploaded one."""

from causelab.results.selection import Selection
from causelab.results.tables.columns import Column
from causelab.store import demographics
from causelab.store.runs import Run


class Demographics:
    def __init__(self, selection: Selection) -> None:
        self._people = demographics.of_study(selection.conn, selection.study.id, selection.mode)
        self._whole: dict[str, bool] = {}
        for person in self._people.values():
            for key, value in person.items():
                self._whole[key] = self._whole.get(key, True) and isinstance(value, int | None)

    @property
    def columns(self) -> list[Column]:
        return [
            Column(
                f"prolific_{key}",
                "integer" if whole else "string",
                f"From Prolific's demographic export: {key.replace('_', ' ')}.",
            )
            for key, whole in self._whole.items()
        ]

    def values(self, run: Run) -> list[object]:
        person = self._people.get(run.id, {})
        found = ((person.get(key), whole) for key, whole in self._whole.items())
        return [value if whole or value is None else str(value) for value, whole in found]

"""What a report holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import pandas as pd

from causelab.errors import NotFoundError, UserError
from causelab.lab import Version
from causelab.results.planned import run_analyses
from causelab.results.report import methods
from causelab.results.report.choices import ChoiceResults
from causelab.results.report.flow import Flow
from causelab.results.report.questions import QuestionResults
from causelab.results.report.shown import Shown
from causelab.results.selection import Selection
from causelab.results.tables import table
from causelab.spec import Json, suggest
from causelab.store.fills import turned_away
from causelab.store.prolific import listings, submissions
from causelab.store.runs import Mode
from causelab.study.analyses import Analysis, Outcome
from causelab.study.appearance import Difference, differences
from causelab.study.conditions import choice_outcomes
from causelab.study.design import Design
from causelab.study.originals import original_of

if TYPE_CHECKING:
    from causelab.results.report.figures import Figure

MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
MARKS = {"live": "", "simulated": "Simulated data", "preview": "Preview data"}


@dataclass(frozen=True)
class Report:
    design: Design
    seen: Design
    """The design of the newest version that anyone took."""
    mode: Mode
    versions: Sequence[int]
    taken: Mapping[int, Version]
    """Those of the versions that have runs, by number."""
    made_at: datetime
    flow: Flow
    ratings: pd.DataFrame
    answers: pd.DataFrame
    """Empty unless a choice is an outcome."""
    missed: Counter[str]
    """By question, how many ratings rest on scenes that were missed, and so are not in `ratings`."""
    offered: set[str]
    """The eligibility rules of the Prolific listings that sent the runs."""

    @property
    def mark(self) -> str:
        """What the page and each figure say if the data is not from participants."""
        return MARKS[self.mode]

    @property
    def unrated(self) -> int:
        """How many of the analysed participants have no rating that can be used."""
        return self.flow.totals["analysed"] - self.ratings["participant"].nunique()

    @cached_property
    def _shown(self) -> Shown:
        return Shown(self.seen)

    @cached_property
    def methods(self) -> dict[str, str]:
        return methods.paragraphs(
            self.design,
            self._shown,
            {number: each.design for number, each in self.taken.items()},
            self.offered,
        )

    @property
    def tasks(self) -> dict[str, str]:
        return self._shown.by_condition

    @cached_property
    def edits(self) -> dict[tuple[int, int], list[Difference]]:
        """Between each two versions that are analysed together: how what participants saw differed."""
        return {
            (old.number, new.number): found
            for old, new in pairwise(self.taken.values())
            if (found := differences(old.design, old.files, new.design, new.files))
        }

    @cached_property
    def departures(self) -> list[str]:
        """How the study differs from the one whose published results it carries."""
        original = original_of(self.design)
        return list(methods.departures(self.seen, original.design)) if original else []

    @cached_property
    def questions(self) -> list[QuestionResults]:
        every = (
            QuestionResults(self.design, name, self.ratings, self.seen) for name in self.design.study.ratings
        )
        return [question for question in every if question.conditions]

    @cached_property
    def choices(self) -> list[ChoiceResults]:
        return [
            ChoiceResults(self.design, name, self.answers, self.seen) for name in choice_outcomes(self.design)
        ]

    @cached_property
    def tests(self) -> dict[str, list[tuple[Analysis, Outcome]]]:
        """The declared tests by title. Several may share one, as the contrasts of a question do."""
        tests: dict[str, list[tuple[Analysis, Outcome]]] = {}
        of_choices = (test for choice in self.choices for test in choice.tests())
        for analysis, outcome in [*run_analyses(self.design, self.ratings), *of_choices]:
            tests.setdefault(analysis.title, []).append((analysis, outcome))
        return tests

    @cached_property
    def figures(self) -> dict[str, "Figure"]:
        """By name: `latencies`, then `means-`, `fits-`, `published-` or `choices-` and a question's name."""
        # Importing matplotlib is slow, so it waits until a figure is needed.
        from causelab.results.report.figures import of_study

        return {
            figure.name: figure for figure in of_study(self.design, self.questions, self.mark, self.choices)
        }

    def figure(self, name: str, format: str) -> bytes:
        """One figure as a file: svg, pdf or png."""
        if name not in self.figures:
            raise NotFoundError(f"This report has no figure `{name}`. {suggest(name, self.figures)}")
        if format not in MEDIA_TYPES:
            raise NotFoundError(f"Figures do not come as `{format}`. {suggest(format, MEDIA_TYPES)}")
        return self.figures[name].chart.render(format)

    def file_name(self, name: str, format: str) -> str:
        """What to call a figure's file."""
        return f"{self.design.study.name}-{name}{f'-{self.mode}' if self.mark else ''}.{format}"

    def fit_rows(self) -> list[Json]:
        """The fit table, ready for JSON: a row per question and model, with None for what is undefined."""
        return [
            {
                "question": question.name,
                **{key: None if pd.isna(value) else value for key, value in row.items()},
            }
            for question in self.questions
            for row in question.fits
        ]


def build_report(selection: Selection) -> Report:
    """Read the selection's participants and ratings."""
    if selection.statuses:
        raise UserError("A report is always about the analysed runs. Leave out the status.")
    versions = [version.number for version in selection.versions]
    participants, ratings = _frame(selection, "participants"), _frame(selection, "ratings")
    with_runs = set(participants["version"])
    refused = Counter(turned_away(selection.conn, selection.study.id, selection.mode))
    senders = submissions.listings_of_pool(selection.conn, selection.pool)
    return Report(
        design=selection.design,
        seen=selection.seen,
        mode=selection.mode,
        versions=versions,
        taken={each.number: each for each in selection.versions if each.number in with_runs},
        made_at=datetime.fromtimestamp(selection.now, UTC),
        flow=Flow(
            selection.design,
            participants[participants["version"].isin(versions)],
            selection.set_aside,
            refused,
        ),
        ratings=ratings[ratings["score"].notna()],
        answers=_frame(selection, "answers") if choice_outcomes(selection.design) else pd.DataFrame(),
        missed=Counter(ratings["question"][ratings["score"].isna() & ratings["rating"].notna()]),
        offered={
            e.rules.get("words", "")
            for e in listings.of_study(selection.conn, selection.study.id)
            if e.id in senders
        },
    )


def _frame(selection: Selection, name: str) -> pd.DataFrame:
    found = table(selection, name)
    types = {"number": float, "boolean": bool}
    frame = pd.DataFrame(list(found.rows), columns=found.names, dtype=object)
    return frame.astype({column.name: types[column.kind] for column in found.columns if column.kind in types})

"""A study's own participants, as evidence for planning."""

from collections import defaultdict
from collections.abc import Sequence

from causelab.analysis.inference import describe
from causelab.analysis.planning.calibration import person_correlation
from causelab.errors import UserError
from causelab.results.selection import Selection
from causelab.study.conditions import condition_at, is_by_item
from causelab.study.design import Design
from causelab.study.evidence import Evidence

FEWEST_PILOT_PEOPLE = 10


def pilot(selection: Selection) -> dict[str, Evidence]:
    """The scores of the runs that a report would analyse, by question."""
    design = selection.design
    rows: dict[str, list[tuple[float, str, int]]] = defaultdict(list)
    people = 0
    for people, (run, answers) in enumerate(selection.answers(), 1):
        for at, answer in answers.questions():
            if (score := answer.usable_score) is not None:
                condition = condition_at(design, run.cell, at, by_item=is_by_item(design, answer.question))
                rows[answer.question].append((score, condition.label, people))
    name, mode = selection.study.name, selection.mode
    needed = max(FEWEST_PILOT_PEOPLE, 2 * len(design.conditions))
    if people < needed:
        raise UserError(f"A pilot of `{name}` needs {needed} {mode} runs that count, and it has {people}.")
    source = f"the {people:,} {mode} participants of {name}"
    return {question: _from_rows(design, question, own, source) for question, own in rows.items()}


def _from_rows(
    design: Design, question: str, rows: Sequence[tuple[float, str, int]], source: str
) -> Evidence:
    groups = defaultdict(list)
    for score, label, _ in rows:
        groups[label].append(score)
    summaries = {label: describe(scores) for label, scores in groups.items()}
    scores, labels, people = zip(*rows, strict=True)
    return Evidence.of(design, question, summaries, source, person_correlation(scores, labels, people))

"""Checks of what depends on answers: each `if`, each quotation, screening and the bonus."""

from collections import defaultdict
from collections.abc import Iterator

from causelab.spec import Path, Problem, unknown
from causelab.study import branching
from causelab.study.branching import If
from causelab.study.checks.words import OF_ANSWER, OF_ITEM, placeholders_of
from causelab.study.order import Place, groups, walk
from causelab.study.schema import Study
from causelab.study.steps.base import Step
from causelab.study.steps.screen_out import ScreenOut


def problems(study: Study) -> Iterator[Problem]:
    placed = [(name, study.steps[name], place) for name, place in walk(study.order) if name in study.steps]
    asked_at = defaultdict(list)
    for _, step, place in placed:
        for question in step.asked:
            asked_at[question].append(place)

    def too_late(question: str, place: Place, path: Path, quote: str = "") -> Iterator[Problem]:
        yield from unknown([question], study.questions, "question", path)
        if question in study.questions and not any(own.is_surely_before(place) for own in asked_at[question]):
            fix = "Ask it earlier in `order`, and not in the same shuffled group."
            yield Problem(path, f"`{question}` may not have been answered by then.", fix, quote=quote)

    for group, place in groups(study.order):
        path = ("order", *place.path, "if")
        yield from _demands(study, group.if_, path)
        for question in group.if_:
            yield from too_late(question, place, (*path, question))
    for name, step, place in placed:
        for own, each in step.shown.items():
            path = ("steps", name, "questions", own, "if")
            yield from _demands(study, each.if_, path)
            for question in each.if_:
                if question in step.asked:
                    yield from _on_one_page(step, own, question, (*path, question))
                else:
                    yield from too_late(question, place, (*path, question))
        for where, question in placeholders_of(study, name, OF_ANSWER):
            quote = f"{{{OF_ANSWER}{question}}}"
            if where[2] == "questions" and where[4:] == ("feedback",):
                yield Problem(where, "Feedback cannot quote an answer.", "Use a later page.", quote=quote)
            else:
                yield from too_late(question, place, where, quote)
        if isinstance(step, ScreenOut):
            yield from _of_screening(study, name, place)
    yield from _of_bonus(study)


def _demands(study: Study, conditions: If, path: Path) -> Iterator[Problem]:
    for name, demand in branching.wanted(conditions).items():
        if name in study.questions:
            yield from (
                problem.under(*path, name) for problem in study.questions[name].demand_problems(demand)
            )


def _on_one_page(step: Step, own: str, other: str, path: Path) -> Iterator[Problem]:
    names, demand = list(step.shown), branching.wanted(step.shown[own].if_)[other]
    if other not in names[: names.index(own)] or getattr(step, "shuffle", False):
        fix = "Put it above, as a question of its own, and do not shuffle the page."
        yield Problem(path, f"`{other}` does not surely come first on this page.", fix)
    elif isinstance(demand, dict) and "right" in demand:
        yield Problem(path, "This would give the right answer away.", "Ask this question in a later step.")


def _of_screening(study: Study, name: str, place: Place) -> Iterator[Problem]:
    if not place.branches:
        yield Problem(
            ("order", *place.path), "This would screen out everyone.", "Put it in a group with `if`."
        )
    for start in (OF_ITEM, OF_ANSWER, "round", "block"):
        for path, rest in placeholders_of(study, name, start):
            if start.endswith(".") or not rest:
                yield Problem(path, f"An ending cannot have `{{{start}{rest}}}`.", "Remove it.")


def _of_bonus(study: Study) -> Iterator[Problem]:
    if not study.bonus:
        return
    path = ("bonus", "questions")
    yield from unknown(study.bonus.questions, study.questions, "question", path)
    fix = "Give a question `correct` and `attention: false`, and ask it outside practice."
    for name in sorted((study.rewarded & study.questions.keys()) - study.graded):
        yield Problem(path, f"`{name}` cannot earn a bonus.", fix)
    if not study.rewarded:
        yield Problem(("bonus",), "No question can earn it.", fix)

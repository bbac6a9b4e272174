"""A methods section, written from the study's own parameters so that the two cannot disagree."""

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial

from causelab.analysis.wording import listed
from causelab.results.report import procedure
from causelab.results.report.shown import Shown
from causelab.spec import spoken
from causelab.study import markup
from causelab.study.conditions import (
    Condition,
    choice_outcomes,
    conditions_asked,
    every_condition,
    levels_among,
)
from causelab.study.design import Design
from causelab.study.occasion import BLOCK, Occasion
from causelab.study.order import groups
from causelab.study.schema import Study
from causelab.study.steps.paced import Paced


def paragraphs(
    design: Design, shown: Shown, taken: Mapping[int, Design], offered: Collection[str] = ()
) -> dict[str, str]:
    """The paragraphs, by heading. `design` is the current one, and `taken` has those that people took.

    `offered` has the eligibility rules of each Prolific listing that sent people, where those are known.
    """
    taken = taken or {0: design}
    sentences = [*_design(design), *_eligibility(taken, offered), *_rules(design, taken)]
    return {"Design": " ".join(sentences), "Procedure": " ".join(_procedure(shown))}


def _tasks(design: Design) -> dict[str, str]:
    """Each task, under the conditions that have it."""
    labels: dict[str, list[str]] = {}
    for condition in every_condition(design, rounds=True):
        labels.setdefault(design.stage(condition.cell, condition.round).task.methods(), []).append(
            condition.label
        )
    return {"; ".join(names): sentence for sentence, names in labels.items()}


def departures(design: Design, original: Design) -> Iterator[str]:
    """A sentence for each way in which `design` is not `original`. Wording is not compared."""
    ours, theirs = _tasks(design), _tasks(original)
    changed = {names: task for names, task in theirs.items() if ours.get(names) != task}
    for names, task in changed.items():
        yield f"The published task in “{names}”: {task}"
    if not changed and design.fingerprint != original.fingerprint:
        yield "Its cells, trials or scales are not those of the published study."
    language, first = design.study.language, original.study.language
    if language.partition("-")[0] != first:
        yield f"Its language is “{language}”, and the built-in study's is “{first}”."


def wording(design: Design, text: str, condition: Condition, *, example: bool = True) -> str:
    """A text as people in this condition read it, without its formatting.

    An item's column is that of the first item if an `example` is wanted, and else its name in brackets.
    """
    return markup.plain(_filled(design, condition, text, example=example))


def _filled(design: Design, condition: Condition, text: str, *, example: bool = True) -> str:
    stage = design.stage_at(condition.cell, condition.at if example else Occasion(condition.round))
    names = {
        name: f"[{name.partition('.')[2].removesuffix('?')}]"
        for name in markup.placeholders_in(text)
        if "." in name
    }
    return markup.fill(text, {**names, **stage.words}, keep_unknown=True)


def _crossing(factors: Mapping[str, Iterable[str]]) -> str:
    levels = {name: list(each) for name, each in factors.items()}
    return " × ".join(
        f"{len(each)} ({spoken(name)}{': ' + ', '.join(each) if len(each) <= 6 else ''})"
        for name, each in levels.items()
    )


def _item_factors(design: Design) -> dict[str, list[str]]:
    """The items' columns that are analysed, with the levels that are asked about."""
    found: dict[str, list[str]] = {}
    for analysis in design.study.analyses:
        if named := [
            name for name in analysis.named_factors if name in design.items.factors and name != BLOCK
        ]:
            levels = levels_among(design, conditions_asked(design, analysis.question, by_item=True))
            found |= {name: levels[name] for name in named if name in levels}
    return found


def _design(design: Design) -> Iterator[str]:
    study = design.study
    if study.factors:
        yield f"The conditions were {_crossing(study.factors)}, between participants."
    if study.within:
        order = "the orders of a balanced Latin square" if design.sequences else "random order"
        if (
            any(group.repeat and not group.for_each for group, _ in groups(study.order))
            or not design.items.loops
        ):
            yield f"Everyone went through {_crossing(study.within)} rounds, in {order}."
        else:
            start = "They were crossed with" if study.factors else "The conditions were"
            yield f"{start} {_crossing(study.within)}, within participants."
    if of_items := _item_factors(design):
        yield f"The items varied by {_crossing(of_items)}."
    elif not study.factors and not study.within:
        yield "There was one condition."
    if study.counterbalance:
        yield f"We counterbalanced {listed(map(spoken, study.counterbalance))}."
    if len(design.cells) > 1:
        yield (
            f"Each arrival was assigned to one of the emptiest of {len(design.cells):,} cells, "
            f"with a target of {design.quota:,} in each ({study.target:,} in all)."
        )


def _by_version(taken: Mapping[int, Design], said: Callable[[Study], str]) -> Iterator[str]:
    """Each distinct wording, with the versions that it holds for unless that is all of them."""
    versions: dict[str, list[str]] = {}
    for number, own in taken.items():
        versions.setdefault(said(own.study), []).append(str(number))
    for words, numbers in versions.items():
        if words:
            yield f"{words}, in version {listed(numbers)} only" if len(versions) > 1 else words


def _exclusions(study: Study) -> str:
    return " or ".join(f"{spoken(flag)} ≥ {count}" for flag, count in study.exclude if count is not None)


def _eligibility(taken: Mapping[int, Design], offered: Collection[str]) -> Iterator[str]:
    """The listings' rules where known, since later edits of the study file do not change a listing."""
    stated = (
        sorted(filter(None, offered))
        if offered
        else _by_version(taken, lambda study: study.recruitment.eligibility.in_words())
    )
    for rules in stated:
        start = "For part of the sample, Prolific" if len(offered) > 1 else "Prolific"
        yield f"{start} offered the study only to people who {rules}."


def _rules(design: Design, taken: Mapping[int, Design]) -> Iterator[str]:
    """A run is excluded by its own version's rules, but analysed as the current version says."""
    for rules in _by_version(taken, _exclusions):
        yield f"Rules fixed in the study file excluded completed runs with {rules}."
    if not design.study.admission.analyse_surplus:
        yield "Runs that finished after their cell was full were not analysed."
    plan = _analysis_plan(design)
    if any(_analysis_plan(own) != plan for own in taken.values() if own is not design):
        yield "The analysis plan was changed after data collection had begun."


def _analysis_plan(design: Design) -> object:
    study, tasks = (
        design.study,
        (design.stage(each.cell, each.round).task for each in every_condition(design, rounds=True)),
    )
    inputs = [task.model_dump(include=task.for_models()) for task in tasks]
    models = {name: q.model_dump(include=set(q.for_analysis)) for name, q in study.ratings.items()}
    used = {model for rating in study.ratings.values() for model in rating.models}
    columns = [
        own.table.numbers.get(heading)
        for own in design.items.lists.values()
        for column, variants in own.columns.items()
        if design.items.exported[column] in used
        for heading, _ in variants
    ]
    return study.analyses, study.admission.analyse_surplus, models, inputs, columns


def _procedure(shown: Shown) -> Iterator[str]:
    design, study = shown.design, shown.design.study
    duration = "a minute" if study.minutes == 1 else f"{study.minutes} minutes"
    yield f"The study ran online in causelab and was designed to take about {duration}."
    if study.paradigm:
        yield (inspect.getdoc(design.paradigm) or "").split("\n\n")[0]
    yield from shown.by_all
    yield from procedure.sentences(design)
    of_task = {name for name, step in study.steps.items() if not isinstance(step, Paced)}
    trials = sorted(
        {sum("trial" in key and key["step"] in of_task for key in keys) for keys in shown.plans.values()}
    )
    if trials[-1] > 1:
        span = f"{trials[0]} to {trials[-1]}" if len(trials) > 1 else trials[0]
        yield f"Each person saw {span} trials."
    yield from _questions(design)
    if study.ratings:
        yield "A score is a rating rescaled to run from 0 to 1, with the scale's orientation undone."


def _questions(design: Design) -> Iterator[str]:
    outcomes = choice_outcomes(design)
    for step in design.study.steps.values():
        introduced = False
        for name, question in step.asked.items():
            if not (conditions := conditions_asked(design, name, by_item=False)):
                continue
            if not (answered := question.methods(partial(_filled, design, conditions[0]))) or (
                question.summary == "counts" and name not in outcomes
            ):
                continue
            if not introduced and (said := wording(design, step.text, conditions[0])):
                introduced = True
                yield f"Above the {spoken(name)} question stood{_example(step.text)} “{said}”"
            text = wording(design, question.text, conditions[0])
            yield f"The {spoken(name)} question read{_example(question.text)} “{text}” {answered}"
            yield from _timing(design, conditions)


def _timing(design: Design, conditions: Iterable[Condition]) -> Iterator[str]:
    """Where a task is shown in parts: after how many of its trials a question came."""
    if design.study.within or not any(step.trials_shown for step in design.study.steps.values()):
        return
    seen = sorted({each.seen for each in conditions if each.seen is not None})
    times = ["before the first trial"] * (0 in seen)
    times += [f"after {listed(map(str, later))} trials"] if (later := [n for n in seen if n]) else []
    if times:
        yield f"It came {listed(times)}."


def _example(text: str) -> str:
    return ", for example," if markup.placeholders_in(text) else ""

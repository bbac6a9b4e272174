"""The Method's sentences on items, blocks, branches and the bonus."""

from collections.abc import Iterator

from causelab.analysis.wording import listed
from causelab.spec import spoken
from causelab.study import branching
from causelab.study.design import Design
from causelab.study.levels import levels_of
from causelab.study.order import Group, groups, walk
from causelab.study.questions.graded import Graded
from causelab.study.steps.screen_out import ScreenOut


def sentences(design: Design) -> Iterator[str]:
    study = design.study
    for group, place in groups(study.order):
        names = list(dict.fromkeys(name for name, _ in walk(group.steps)))
        steps = f"{listed(f'“{spoken(name)}”' for name in names)} step{'s' * (len(names) > 1)}"
        if group.for_each:
            yield from _of_items(design, group, steps, place.within(group).practice)
        elif group.is_blocked:
            yield f"The {steps} came {group.times} times, in blocks."
        elif group.practice:
            yield f"The {steps} served as practice, which is not analysed."
        questions = (question for name in names for question in study.steps[name].asked.values())
        if group.practice and any(isinstance(each, Graded) and each.feedback for each in questions):
            yield "In practice, people were told whether they were right."
        if group.if_:
            condition = branching.in_words(branching.wanted(group.if_))
            screens = any(isinstance(study.steps.get(str(entry)), ScreenOut) for entry in names[:1])
            yield (
                f"People were screened out if {condition}."
                if screens
                else f"The {steps} came only if {condition}."
            )
    for step in study.steps.values():
        for name, question in step.shown.items():
            if question.if_:
                condition = branching.in_words(branching.wanted(question.if_))
                yield f"The {spoken(name)} question was asked only if {condition}."
    if study.bonus:
        limit = (
            f", up to {study.bonus.most:.2f}"
            if "most" in study.bonus.model_dump(exclude_defaults=True)
            else ""
        )
        asked = listed(f"“{spoken(name)}”" for name in study.questions if name in study.rewarded)
        yield f"Each right answer to {asked} earned a bonus of {study.bonus.each:.2f}{limit}."


def _of_items(design: Design, group: Group, steps: str, practice: bool) -> Iterator[str]:
    strata = design.items.strata(group).values()
    size = sum(map(len, strata)) + len(group.fixed)
    dealt = sum(group.sample or len(own) for own in strata) + len(group.fixed)
    where = (
        listed(f"{column} {listed(levels_of(own), 'or')}" for column, own in group.where.items())
        if group.where
        else ""
    )
    items = f"the {size:,} items" if size > 1 else "the item"
    items += f" of the list “{spoken(group.for_each or '')}”{where and f' with {where}'}"
    how = [
        f"{group.sample} of each {group.per}" if group.sample and group.per else "",
        f"{group.times} times each" if group.times > 1 else "",
        "in every round" if group.repeat else "",
        ("in random order" if group.shuffle else "in the order listed") if dealt > 1 else "",
    ]
    share = f"{dealt:,} of " if dealt < size else "each of " * (size > 1)
    start = "For practice, which is not analysed, the" if practice else "The"
    yield f"{start} {steps} came for {', '.join(filter(None, [share + items, *how]))}."
    if dealt < size:
        yield "These items were dealt in turn, to spread them as evenly as possible in each condition."
    if group.rotate:
        yield "A person met each item in one condition, which changed between people by a Latin square."
    for name, most in group.most_in_a_row.items():
        yield (
            f"No more than {most} in a row had the same {spoken(name)}."
            if most > 1
            else f"No two in a row had the same {spoken(name)}."
        )
    for item, place in group.fixed.items():
        where = {1: "first", -1: "last"}.get(place, f"in place {abs(place)}{' from the end' * (place < 0)}")
        yield f"The item “{item}” always came {where}."

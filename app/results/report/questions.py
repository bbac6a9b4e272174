"""One rating question's results: descriptives, the models' fits, and the published means."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

import pandas as pd

from causelab.analysis import scoring
from causelab.analysis.inference import ConditionScores, Summary
from causelab.results.report.methods import wording
from causelab.spec import Json
from causelab.study.analyses import Analysis
from causelab.study.conditions import Condition, conditions_asked, is_by_item, levels_among
from causelab.study.design import Design
from causelab.study.items.lists import as_level
from causelab.study.items.source import ITEM
from causelab.study.levels import label
from causelab.study.occasion import BLOCK


class QuestionResults:
    def __init__(self, design: Design, name: str, ratings: pd.DataFrame, seen: Design | None = None) -> None:
        """`seen` has the words that people read, if they are not those of `design`."""
        self.design, self.name, self._seen = design, name, seen or design
        self.question = design.study.ratings[name]
        self.models = list(dict.fromkeys(self.question.models))
        self.conditions = conditions_asked(design, name, by_item=False)
        self.factors = [name for name, some in levels_among(design, self.conditions).items() if len(some) > 1]
        """The factors that tell its conditions apart."""
        self.item_conditions = [each for each in conditions_asked(design, name, by_item=True) if each.at.item]
        """The same conditions, crossed with its items."""
        self.is_by_item = is_by_item(design, name)
        self.stored = rows = ratings[ratings["question"] == name]
        self.rows = rows[["participant", "score"]].assign(
            condition=self._labels(by_item=self.is_by_item),
            **{model: rows[model].map(self.question.expected_score) for model in self.models},
        )

    def _labels(self, *, by_item: bool) -> list[str]:
        """Each row's condition. The table's own is only the between-participant part."""
        study, blocks = self.design.study, self.design.items.blocks
        names = [
            *study.factors,
            *study.within,
            *[BLOCK] * bool(blocks),
            *[ITEM] * (by_item and bool(self.item_conditions)),
        ]
        return [label(filter(None, map(as_level, row))) for row in self.stored[names].to_numpy()]

    @property
    def rated(self) -> bool:
        return len(self.rows) > 0

    @property
    def contents(self) -> str:
        """What there is to show."""
        if not self.models:
            return "Scores"
        return "Predictions and scores" if self.rated else "Predictions"

    @property
    def text(self) -> str:
        return wording(
            self._seen, self._seen.study.ratings[self.name].text, self.conditions[0], example=False
        )

    @cached_property
    def results(self) -> list[ConditionScores]:
        """Predictions are on the scale of scores, and averaged where they differ between participants."""
        return self._summed_up(self.rows.assign(condition=self._labels(by_item=False)), self.conditions)

    @cached_property
    def by_item(self) -> list[ConditionScores]:
        return self._summed_up(self.rows.assign(condition=self._labels(by_item=True)), self.item_conditions)

    @property
    def predicted(self) -> list[ConditionScores]:
        """The results by item if the models tell items apart, and else by condition."""
        return self.by_item if self.is_by_item else self.results

    @property
    def predicted_by(self) -> list[str]:
        return self.factors + [ITEM] * self.is_by_item

    @cached_property
    def fitted(self) -> list[ConditionScores]:
        """The results of the ratings that every model predicts."""
        return self._summed_up(
            scoring.shared_rows(self.rows, self.models),
            self.item_conditions if self.is_by_item else self.conditions,
        )

    @property
    def has_published(self) -> bool:
        return any(result.published for result in self.predicted)

    @cached_property
    def fits(self) -> list[Json]:
        """A row per model, with the columns of `scoring.fit_table` and `scoring.compare`."""
        if not self.models:
            return []
        fits = scoring.fit_table(self.rows, self.models)
        return _records(fits.merge(self._comparison.drop(columns="n"), on="model"))

    @cached_property
    def _comparison(self) -> pd.DataFrame:
        return scoring.compare(self.rows, self.models, points=self.question.steps + 1)

    @property
    def conclusion(self) -> str:
        return scoring.conclusion(self._comparison)

    @cached_property
    def fits_on_more_rows(self) -> list[Json]:
        """If `fits` leaves out ratings that some model cannot predict: the fits of the widest models."""
        predicted = self.rows[self.models].count()
        widest = list(predicted.index[predicted == predicted.max()])
        if len(scoring.shared_rows(self.rows, widest)) <= len(scoring.shared_rows(self.rows, self.models)):
            return []
        return _records(scoring.fit_table(self.rows, widest, resamples=0))

    @cached_property
    def best_for(self) -> Counter[str]:
        """How many people's own ratings favour each model. Empty unless people rate repeatedly."""
        if len(self.models) < 2 or self.rows["participant"].is_unique:
            return Counter()
        people = scoring.best_per_participant(self.rows, self.models, points=self.question.steps + 1)
        return Counter(best for best in people["best"] if best in self.models)

    @property
    def without_best(self) -> int:
        return self.rows["participant"].nunique() - self.best_for.total()

    @cached_property
    def details(self) -> list[tuple[Analysis, object]]:
        """The analyses that add something to this question's section, each once, with what they add."""
        own = {each.title: each for each in self.design.study.analyses if each.question == self.name}
        found = ((each, each.detail(self, self.design.scope)) for each in own.values() if self.rated)
        return [(analysis, detail) for analysis, detail in found if detail is not None]

    def _summed_up(self, rows: pd.DataFrame, conditions: Sequence[Condition]) -> list[ConditionScores]:
        people = rows.groupby(["condition", "participant"], sort=False)[["score", *self.models]].mean()
        scores, groups = people["score"].to_numpy(), people.groupby("condition").indices
        means = people.groupby("condition").mean().to_dict("index")
        results = []
        for condition in conditions:
            name = label(
                level for factor, level in condition.levels.items() if factor in (*self.factors, ITEM)
            )
            own = means.get(condition.label)
            predictions = {
                model: float(own[model]) if own else self._planned(condition, model) for model in self.models
            }
            given = scores[groups[condition.label]] if own else scores[:0]
            results.append(ConditionScores(name, given, predictions, self._published(condition)))
        return results

    def _planned(self, condition: Condition, model: str) -> float:
        """Over all items, if the condition has none of its own."""
        is_pooled = self.is_by_item and ITEM not in condition.levels
        alike = (
            [c for c in self.item_conditions if condition.levels.items() <= c.levels.items()]
            if is_pooled
            else [condition]
        )
        return self.question.expected_score(fmean(each.prediction(self.design, model) for each in alike))

    def _published(self, condition: Condition) -> Summary | None:
        """The published mean and SD as scores, with an equal share of the published sample."""
        published = self.design.study.published
        if not published or condition.label not in published.means.get(self.name, {}):
            return None
        (mean, sd), (low, high) = published.means[self.name][condition.label], published.scale
        n = round((published.n or 0) / len(self.design.conditions))
        return Summary(n, (mean - low) / (high - low), float("nan") if sd is None else sd / abs(high - low))


def _records(frame: pd.DataFrame) -> list[Json]:
    return [{str(key): value for key, value in row.items()} for row in frame.to_dict("records")]

"""Who entered, who left, who was excluded, and who remains."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from causelab.analysis.inference import Summary, describe
from causelab.study.conditions import choice_outcomes
from causelab.study.design import Design

# Every run has exactly one of these.
FATES = {
    "active": "Under way",
    "dropped": "Left",
    "failed_comprehension": "Failed the quiz",
    "failed_attention": "Failed attention",
    "screened_out": "Screened out",
    "withdrawn": "Withdrew",
    "erased": "Erased",
    "excluded": "Excluded",
    "returned": "Returned",
    "surplus": "Surplus",
    "analysed": "Analysed",
}


@dataclass(frozen=True)
class Flow:
    design: Design
    participants: pd.DataFrame
    set_aside: int
    """Runs of versions with another design, which are not in `participants`."""
    turned_away: Counter[str]
    """By reason, how often someone declined or was refused on the consent page."""

    @cached_property
    def _fates(self) -> "pd.Series[str]":
        runs = self.participants
        # Later reasons override earlier ones.
        fates = pd.Series("surplus", index=runs.index, dtype=object).mask(runs["returned"], "returned")
        fates = fates.mask(runs["excluded"].notna(), "excluded").mask(runs["erased"], "erased")
        fates = fates.mask(~runs["status"].isin(["completed", "unfinished"]), runs["status"])
        return fates.mask(runs["analysed"], "analysed")

    @cached_property
    def totals(self) -> Counter[str]:
        return Counter(self._fates)

    @property
    def fates(self) -> dict[str, str]:
        """The headings of the fates that occur."""
        return {fate: title for fate, title in FATES.items() if self.totals[fate] or fate == "analysed"}

    @property
    def by_condition(self) -> dict[str, Counter[str]]:
        counts: dict[str, Counter[str]] = {condition: Counter() for condition in self.design.conditions}
        for condition, fate in zip(self.participants["condition"], self._fates, strict=True):
            counts[condition][fate] += 1
        return counts

    @property
    def completed(self) -> int:
        return int((self.participants["status"] == "completed").sum())

    @property
    def exclusions(self) -> Counter[str]:
        """How often each reason was given."""
        return Counter(self.participants["excluded"][self._fates == "excluded"])

    @property
    def left_at(self) -> Counter[str]:
        """How many left at each step."""
        return Counter(self.participants["last_step"][self._fates == "dropped"].dropna())

    @cached_property
    def _analysed(self) -> pd.DataFrame:
        return self.participants[self.participants["analysed"]]

    @property
    def analysed_surplus(self) -> int:
        return int(self._analysed["surplus"].sum())

    @property
    def minutes(self) -> Summary:
        return describe(self._analysed["duration_s"].dropna() / 60)

    @property
    def numbers(self) -> dict[str, Summary]:
        """What the analysed participants typed for questions such as their age."""
        return {name: describe(said) for name, said in self._answers("mean").items()}

    @property
    def choices(self) -> dict[str, Counter[str]]:
        """What they chose for questions such as their gender."""
        return {name: Counter(map(str, said)) for name, said in self._answers("counts").items()}

    def _answers(self, summary: str) -> dict[str, "pd.Series[str | float]"]:
        outcomes = choice_outcomes(self.design)
        answers = {
            name: self._analysed[name].dropna()
            for name, question in self.design.study.questions.items()
            if question.summary == summary
            and not question.is_check
            and name in self._analysed
            and name not in outcomes
        }
        return {name: said for name, said in answers.items() if len(said)}

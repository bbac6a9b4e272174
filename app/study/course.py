"""What a run's answers decide about its later steps: skips, quotations and feedback."""

from collections.abc import Mapping, Sequence

from causelab.spec import Json
from causelab.study import branching
from causelab.study.links import awaited
from causelab.study.questions import Answer
from causelab.study.steps.base import Step

OPEN, DONE, SKIPPED = "0", "1", "-"


class Course:
    """Follows the links that `links.py` has put into the keys."""

    def __init__(self, steps: Mapping[str, Step], keys: Sequence[Json], answered: str, decided: Json) -> None:
        self._steps, self._keys = steps, keys
        self.answered = answered
        """A character for each step."""
        self.decided = decided
        """For the browser: `skipped` questions and `feedback` by their step, and `quotes` by `STEP.QUESTION`.

        It is replaced and never changed, so a copy of the course can go its own way.
        """

    @classmethod
    def after(cls, steps: Mapping[str, Step], keys: Sequence[Json], data: Mapping[int, Json]) -> "Course":
        """As these answers, by step, leave it."""
        course = cls(steps, keys, OPEN * len(keys), {})
        for place in sorted(data):
            course.take(place, data[place])
        return course

    def key(self, place: int) -> Json:
        """The step's key, without the questions that are skipped."""
        key = self._keys[place]
        if skipped := self.decided.get("skipped", {}).get(str(place)):
            return key | {
                "questions": {name: own for name, own in key["questions"].items() if name not in skipped}
            }
        return key

    def waits(self, place: int) -> bool:
        """Whether an answer that decides about the step has yet to come."""
        return any(self.answered[source] == OPEN for source in awaited(self._keys[place]))

    def take(self, place: int, data: Json) -> None:
        """Note the answer that stands."""
        self._set(place, DONE)
        if "affects" not in (key := self.key(place)):
            return
        self.decided = {part: dict(entries) for part, entries in self.decided.items()}
        step = self._steps[key["step"]]
        answers = {answer.question: answer for answer in step.answers(key, data)}
        for name, labels in key.get("quoted", {}).items():
            if name in answers:
                quote = step.asked[name].quote(answers[name], data["answers"].get(name), labels)
                self._decide("quotes", f"{place}.{name}", quote)
        if place + 1 in key["affects"] and "feedback" in self._keys[place + 1]:
            self._decide("feedback", str(place + 1), step.feedback(key, data))
        settled = [(place, answers)]
        while settled:
            source, given = settled.pop()
            for later in self._keys[source].get("affects", ()):
                if self.answered[later] == OPEN and self._rules_out(later, source, given):
                    self._set(later, SKIPPED)
                    settled.append((later, {}))

    def forget_feedback(self) -> None:
        """Of the steps that are done, so that it is not sent with every reply."""
        if "feedback" in self.decided:
            due = {
                place: own
                for place, own in self.decided["feedback"].items()
                if self.answered[int(place)] == OPEN
            }
            self.decided = self.decided | {"feedback": due}

    def _rules_out(self, place: int, source: int, given: Mapping[str, Answer]) -> bool:
        """Whether these answers leave nothing of the step. Single questions are skipped on the way."""

        def fails(own: Json) -> bool:
            tests = (test for test in own.get("if", ()) if test["step"] == source)
            return not all(branching.holds(test["wanted"], given.get(test["question"])) for test in tests)

        key = self.key(place)
        if fails(key) or ("feedback" in key and source == place - 1 and not self._has_feedback(place)):
            return True
        failing: list[str] = []
        for name, own in key.get("questions", {}).items():
            unmet = (
                other for other, each in own.get("if_here", {}).items() if not branching.holds(each, None)
            )
            if fails(own) or any(other in failing for other in unmet):
                failing.append(name)
        if failing:
            self._decide("skipped", str(place), self.decided.get("skipped", {}).get(str(place), []) + failing)
        return (
            bool(failing)
            and len(failing) == len(key["questions"])
            and self._steps[key["step"]].is_only_questions
        )

    def _has_feedback(self, place: int) -> bool:
        return bool(self.decided.get("feedback", {}).get(str(place)))

    def _decide(self, part: str, name: str, value: object) -> None:
        self.decided.setdefault(part, {})[name] = value

    def _set(self, place: int, state: str) -> None:
        self.answered = f"{self.answered[:place]}{state}{self.answered[place + 1 :]}"

"""What can be shown of a design before anyone has taken part."""

from causelab.results.report import figures
from causelab.study.conditions import conditions_asked
from causelab.study.design import Design


def predictions(design: Design) -> dict[str, dict[str, dict[str, float]]]:
    """By question and condition, the value of each model that the question declares."""
    return {
        name: {
            condition.label: {model: condition.prediction(design, model) for model in question.models}
            for condition in conditions_asked(design, name)
        }
        for name, question in design.study.ratings.items()
        if question.models
    }


def latency_figure(design: Design) -> bytes | None:
    """As SVG. None if the paradigm has no latencies."""
    return next((figure.chart.render("svg") for figure in figures.of_study(design, [], "")), None)

"""Causes as the model families take them."""

from collections.abc import Iterable, Mapping

from causelab.analysis.models import race
from causelab.analysis.models.checks import Floats
from causelab.paradigms.towers.cause import Cause, GammaCause
from causelab.spec import Json


def plain(columns: Mapping[str, Floats]) -> dict[str, float]:
    """A model family's predictions for one case."""
    return {name: float(value) for name, value in columns.items()}


def gammas(towers: Iterable[GammaCause]) -> Json:
    """These causes as the family `causes` takes them."""
    rows = [(tower.strength, tower.shape, tower.scale_ms) for tower in towers]
    return dict(zip(("w", "gamma_shape", "gamma_scale"), zip(*rows, strict=True), strict=True))


def latencies(target: Cause, other: Cause) -> Json:
    """These two causes' latencies as the family `race` takes them."""
    inputs: Json = {}
    for suffix, cause in (("c", target), ("a", other)):
        if cause.shape is None:
            inputs[f"latency_{suffix}"] = cause.fixed_ms
        else:
            inputs |= {f"shape_{suffix}": cause.shape, f"scale_{suffix}": cause.scale_ms}
    return inputs


def duel(target: GammaCause, other: GammaCause, b_c: float = 1, b_a: float = 1) -> dict[str, float]:
    """The family `race` for these two causes."""
    return plain(race.predict(target.strength, other.strength, b_c=b_c, b_a=b_a, **latencies(target, other)))

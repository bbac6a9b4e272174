"""The family `contingency`: learning about a cause from a 2 x 2 table (Stephan 2019, chapters 2 and 5)."""

from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from causelab.analysis.models import checks, noisy_or, singular, strength
from causelab.analysis.models.checks import Floats, any_number, count, positive, probability
from causelab.analysis.models.family import Family, Model
from causelab.analysis.models.inputs import Number, Setting, checked
from causelab.analysis.models.noisy_or import Beta

_MODELS = {
    **strength.ESTIMATES,
    "support": Model(
        "Log likelihood ratio for a generative link against no link (Griffiths and Tenenbaum 2005).",
        any_number,
    ),
    "preventive_support": Model("Log likelihood ratio for a preventive link against no link.", any_number),
    "p_link": Model("Posterior probability that a generative link exists; predicts general causation."),
    "sisc": Model(
        "Structure induction model of singular causation: p_link times the generalized equation's mean."
    ),
    "sisc_standard": Model("The structure induction model with alpha 0, so without preemption."),
    "bayesian_standard": Model(
        "Posterior mean of the standard equation, given the link (Holyoak et al. 2010)."
    ),
    "standard": Model("The standard equation of singular causation at the point estimates."),
    "generalized": Model("The generalized equation of singular causation at the point estimates."),
}
_TreatedWith = Annotated[ArrayLike, Number("Treated cases with the effect.", count)]
_TreatedWithout = Annotated[ArrayLike, Number("Treated cases without the effect.", count)]
_ControlWith = Annotated[ArrayLike, Number("Control cases with the effect.", count)]
_ControlWithout = Annotated[ArrayLike, Number("Control cases without the effect.", count)]
_PriorC = Annotated[Beta, Setting("The Beta prior on the cause's strength.", positive, size=2)]
_PriorA = Annotated[Beta, Setting("The Beta prior on the background's strength.", positive, size=2)]
_ALPHA = Number(
    "The probability that the background preempts the cause when both are sufficient.",
    probability,
    default_if_empty=False,
)


@checked
def predict(
    treated_with: _TreatedWith,
    treated_without: _TreatedWithout,
    control_with: _ControlWith,
    control_without: _ControlWithout,
    *,
    alpha: Annotated[ArrayLike, _ALPHA] = 1,
    prior_link: Annotated[ArrayLike, Number("The prior probability of a causal link.", probability)] = 0.5,
    prior_c: _PriorC = (1, 1),
    prior_a: _PriorA = (1, 1),
) -> dict[str, Floats]:
    """Every column of `MODELS`, without sampling.

    Examples
    --------
    >>> columns = predict(treated_with=24, treated_without=0, control_with=[0, 8], control_without=[24, 16])
    >>> columns["sisc"].round(3).tolist()
    [0.958, 0.625]
    """
    table = _counts(treated_with, treated_without, control_with, control_without)
    *counts, preempted, link = checks.broadcast(**table, alpha=alpha, prior_link=prior_link)
    tables, places = _distinct(counts)
    support, standard, alone = (column[places] for column in noisy_or.posterior(tables, prior_c, prior_a))
    # Preventing the effect is generating its absence, so noisy-AND-NOT is noisy-OR on the mirrored table.
    preventive = noisy_or.support(tables[:, [1, 0, 3, 2]], prior_c, (prior_a[1], prior_a[0]))[places]
    p_link = special.expit(support + special.logit(link))

    base_rate = checks.ratio(counts[2], counts[2] + counts[3])
    point = strength.estimates(checks.ratio(counts[0], counts[0] + counts[1]), base_rate)
    generative = np.where(point["power"] >= 0, point["power"], np.nan)
    columns = {
        **point,
        "support": support,
        "preventive_support": preventive,
        "p_link": p_link,
        "sisc": p_link * ((1 - preempted) * standard + preempted * alone),
        "sisc_standard": p_link * standard,
        "bayesian_standard": standard,
        "standard": singular.generalized(generative, base_rate, 0),
        "generalized": singular.generalized(generative, base_rate, preempted),
    }
    return {name: np.asarray(column) for name, column in columns.items()}


@checked
def posterior_density(
    w: Annotated[ArrayLike, Number("The strengths at which the densities are wanted.", probability)],
    treated_with: _TreatedWith,
    treated_without: _TreatedWithout,
    control_with: _ControlWith,
    control_without: _ControlWithout,
    *,
    prior_c: _PriorC = (1, 1),
    prior_a: _PriorA = (1, 1),
) -> dict[str, Floats]:
    """The marginal posterior densities of `w_c` and `w_a` at the strengths `w`, given a generative link.

    Examples
    --------
    >>> posterior_density([0.2, 0.7], 6, 2, 2, 6)["w_c"].round(3).tolist()
    [0.519, 1.805]
    """
    table = _counts(treated_with, treated_without, control_with, control_without)
    strengths, *counts = checks.broadcast(w=w, **table)
    tables, places = _distinct(counts)
    densities = {"w_c": np.full(strengths.shape, np.nan), "w_a": np.full(strengths.shape, np.nan)}
    for place in np.flatnonzero(~np.isnan(tables).any(axis=1)):
        mixed = noisy_or.mixture(tables[[place]], prior_c, prior_a)
        here, kept = places == place, mixed.weights > 0
        x = strengths[here][:, None]
        for name, parameters in (("w_c", mixed.beta_c), ("w_a", mixed.beta_a)):
            yes, no = (np.broadcast_to(parameter, kept.shape)[kept] for parameter in parameters)
            logs = special.xlogy(yes - 1, x) + special.xlog1py(no - 1, -x) - special.betaln(yes, no)
            densities[name][here] = np.exp(logs) @ mixed.weights[kept]
    return densities


def _counts(*cells: ArrayLike) -> dict[str, ArrayLike]:
    names = ("treated_with", "treated_without", "control_with", "control_without")
    return dict(zip(names, cells, strict=True))


def _distinct(counts: list[Floats]) -> tuple[Floats, NDArray[np.intp]]:
    """The different tables as rows, and which of them each case has. Data files repeat a few tables."""
    tables, places = np.unique(np.stack(counts, axis=-1).reshape(-1, 4), axis=0, return_inverse=True)
    return tables, places.reshape(counts[0].shape)


FAMILY = Family(
    "contingency",
    "Is there a causal link at all, and did it produce the effect in one treated case?",
    predict,
    _MODELS,
    sources=[
        "Cheng (1997)",
        "Griffiths and Tenenbaum (2005)",
        "Holyoak, Lee and Lu (2010)",
        "Stephan (2019), chapters 2 and 5",
    ],
)
MODELS = FAMILY.meanings

"""The family `contingency`: learning about a cause from a 2 x 2 table (Stephan 2019, chapters 2 and 5)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from causelab.analysis.models import checks, noisy_or, singular, strength
from causelab.analysis.models.checks import Floats, InputError
from causelab.analysis.models.noisy_or import Beta

MODELS = {
    **strength.MODELS,
    "support": "Log likelihood ratio for a generative link against no link (Griffiths and Tenenbaum 2005).",
    "preventive_support": "Log likelihood ratio for a preventive link against no link.",
    "p_link": "Posterior probability that a generative link exists; predicts general causation.",
    "sisc": "Structure induction model of singular causation: p_link times the generalized equation's mean.",
    "sisc_standard": "The structure induction model with alpha 0, so without preemption.",
    "bayesian_standard": "Posterior mean of the standard equation, given the link (Holyoak et al. 2010).",
    "standard": "The standard equation of singular causation at the point estimates.",
    "generalized": "The generalized equation of singular causation at the point estimates.",
}


def predict(
    treated_with: ArrayLike,
    treated_without: ArrayLike,
    control_with: ArrayLike,
    control_without: ArrayLike,
    *,
    alpha: ArrayLike = 1,
    prior_link: ArrayLike = 0.5,
    prior_c: Beta = (1, 1),
    prior_a: Beta = (1, 1),
) -> dict[str, Floats]:
    """Every column of `MODELS`, without sampling.

    Parameters
    ----------
    treated_with, treated_without, control_with, control_without
        How many cases of each group were with and without the effect.
    alpha
        The probability that the background preempts the cause when both are sufficient.
    prior_link
        The prior probability that the link exists.
    prior_c, prior_a
        The Beta priors on the strengths of the cause and of the background.

    Examples
    --------
    >>> columns = predict(treated_with=24, treated_without=0, control_with=[0, 8], control_without=[24, 16])
    >>> columns["sisc"].round(3).tolist()
    [0.958, 0.625]
    """
    *counts, preempted, link = checks.broadcast(
        **_counts(treated_with, treated_without, control_with, control_without),
        alpha=checks.probability("alpha", alpha),
        prior_link=checks.probability("prior_link", prior_link),
    )
    prior_c, prior_a = _beta("prior_c", prior_c), _beta("prior_a", prior_a)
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


def posterior_density(
    w: ArrayLike,
    treated_with: ArrayLike,
    treated_without: ArrayLike,
    control_with: ArrayLike,
    control_without: ArrayLike,
    *,
    prior_c: Beta = (1, 1),
    prior_a: Beta = (1, 1),
) -> dict[str, Floats]:
    """The marginal posterior densities of `w_c` and `w_a` at the strengths `w`, given a generative link.

    Examples
    --------
    >>> posterior_density([0.2, 0.7], 6, 2, 2, 6)["w_c"].round(3).tolist()
    [0.519, 1.805]
    """
    strengths, *counts = checks.broadcast(
        w=checks.probability("w", w), **_counts(treated_with, treated_without, control_with, control_without)
    )
    prior_c, prior_a = _beta("prior_c", prior_c), _beta("prior_a", prior_a)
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


def _counts(*cells: ArrayLike) -> dict[str, Floats]:
    names = ("treated_with", "treated_without", "control_with", "control_without")
    return {name: checks.count(name, cell) for name, cell in zip(names, cells, strict=True)}


def _distinct(counts: list[Floats]) -> tuple[Floats, NDArray[np.intp]]:
    """The different tables as rows, and which of them each case has. Data files repeat a few tables."""
    tables, places = np.unique(np.stack(counts, axis=-1).reshape(-1, 4), axis=0, return_inverse=True)
    return tables, places.reshape(counts[0].shape)


def _beta(name: str, prior: Beta) -> Beta:
    values = checks.positive(name, prior)
    if values.shape != (2,) or np.isnan(values).any():
        raise InputError(name, "must be the two parameters of a Beta distribution, such as (1, 1)")
    return float(values[0]), float(values[1])

"""Causal chains with equally strong links (Stephan 2019, appendix G).

A chain's delta P is the product of its links'. Discovering links between a cause and its effect
(interpolation) leaves the observed relation as it was, so the links must be stronger than the whole. Adding
links at an end (lengthening) leaves the links as they were, so the whole gets weaker.
"""

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models.checks import Floats, broadcast, count, probability, ratio, refuse

MODELS = {
    "observed": "The probability of the effect given the cause, which a mechanism leaves as it was.",
    "lengthened": "The same if every link were as strong as the observed relation, as in lengthening.",
    "link_delta_p": "The delta P of each of n equal links: the nth root of the observed delta P.",
    "link_given_parent": "The probability of a variable in such a chain, given its parent.",
    "link_without_parent": "Its probability without its parent.",
}


def predict(treated: ArrayLike, control: ArrayLike, links: ArrayLike) -> dict[str, Floats]:
    """The columns of `MODELS`.

    A link with contingency d and base rate b turns a probability p into ``b + d p``, so n of them give
    ``b (1 + d + ... + d^(n-1)) + d^n p``. The links' values solve this for the observed probabilities. They
    are missing where a preventive relation has several links.

    Parameters
    ----------
    treated, control
        The observed probability of the effect, with the cause and without it.
    links
        The number of links between the two.

    Examples
    --------
    >>> predict(10 / 24, 0, [1, 2, 4])["link_delta_p"].round(2).tolist()
    [0.42, 0.65, 0.8]
    """
    treated, control, links = broadcast(
        treated=probability("treated", treated),
        control=probability("control", control),
        links=count("links", links),
    )
    refuse(links < 1, "links", "must be 1 or more", links)
    delta_p = treated - control
    link = np.where(links == 1, delta_p, np.where(delta_p < 0, np.nan, delta_p) ** (1 / links))
    base = ratio(control, _geometric_sum(link, links))
    return {
        "observed": np.array(treated),
        "lengthened": np.asarray(control * _geometric_sum(delta_p, links) + delta_p**links),
        "link_delta_p": link,
        "link_given_parent": np.asarray(base + link),
        "link_without_parent": base,
    }


def _geometric_sum(factor: Floats, terms: Floats) -> Floats:
    return np.where(factor == 1, terms, ratio(1 - factor**terms, 1 - factor))

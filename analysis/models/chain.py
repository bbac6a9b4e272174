"""Causal chains with equally strong links (Stephan 2019, appendix G).

A chain's delta P is the product of its links'. Discovering links between a cause and its effect
(interpolation) leaves the observed relation as it was, so the links must be stronger than the whole. Adding
links at an end (lengthening) leaves the links as they were, so the whole gets weaker.
"""

from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models.checks import Floats, broadcast, positive_count, probability, ratio, signed
from causelab.analysis.models.family import Family, Model
from causelab.analysis.models.inputs import Number, checked

_MODELS = {
    "observed": Model("The probability of the effect given the cause, which a mechanism leaves as it was."),
    "lengthened": Model("The same if every link were as strong as the observed relation, as in lengthening."),
    "link_delta_p": Model(
        "The delta P of each of n equal links: the nth root of the observed delta P.", signed
    ),
    "link_given_parent": Model("The probability of a variable in such a chain, given its parent."),
    "link_without_parent": Model("Its probability without its parent."),
}


@checked
def predict(
    treated: Annotated[ArrayLike, Number("The effect's observed probability with the cause.", probability)],
    control: Annotated[ArrayLike, Number("Its observed probability without the cause.", probability)],
    links: Annotated[ArrayLike, Number("The number of links between the two.", positive_count)],
) -> dict[str, Floats]:
    """The columns of `MODELS`.

    A link with contingency d and base rate b turns a probability p into ``b + d p``, so n of them give
    ``b (1 + d + ... + d^(n-1)) + d^n p``. The links' values solve this for the observed probabilities. They
    are missing where a preventive relation has several links.

    Examples
    --------
    >>> predict(10 / 24, 0, [1, 2, 4])["link_delta_p"].round(2).tolist()
    [0.42, 0.65, 0.8]
    """
    treated, control, links = broadcast(treated=treated, control=control, links=links)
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


FAMILY = Family(
    "chain",
    "Links were discovered between a cause and its effect. How strong is each, and how strong the whole?",
    predict,
    _MODELS,
    sources=["Stephan (2019), appendix G"],
)
MODELS = FAMILY.meanings

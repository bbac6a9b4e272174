"""The end of the help of `predict` and `score`, as paragraphs for click to wrap."""

import textwrap

from causelab import family_registry
from causelab.analysis.models.family import Family
from causelab.terms import Terms

# Click would break an option at its hyphen. It leaves a paragraph that starts with \b as it is.
_INDENTED = textwrap.TextWrapper(76, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)


def of_all(terms: Terms) -> str:
    """Each family with its options, and why any other cannot be used."""
    paragraphs = ["The families and their inputs. For more on one, give its name before --help."]
    for name, family in family_registry.families().items():
        options = ", ".join(map(terms.input, family.inputs))
        paragraphs.append("\n".join(["\b", name, _INDENTED.fill(family.summary), _INDENTED.fill(options)]))
    return "\n\n".join([*paragraphs, *family_registry.faults().values()])


def of_one(family: Family) -> str:
    """Its models and their sources."""
    models = [f"{name}\n{_INDENTED.fill(meaning)}" for name, meaning in family.meanings.items()]
    sources = [f"Sources: {'; '.join(family.sources)}."] if family.sources else []
    return "\n\n".join([f"{family.summary} The models:", "\n".join(["\b", *models]), *sources])

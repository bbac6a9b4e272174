"""The gallery of built-in studies, written from their files. `make docs` saves it."""

from causelab.study import catalog
from causelab.study.design import Design
from causelab.study.loading import load

INTRODUCTION = """# Gallery

The built-in studies. Their designs come from the sources named; their stories, questions and drawings are
causelab's own. Copy one with `causelab new FILE --from NAME`.
Experiments 2 and 3 of Stephan and Waldmann (2016), which follow `sea-devil`, are not here: their
contingency tables stand only in figures, so they cannot be built from the text.
This page is generated from the study files by `make docs`.
"""


def _factors(design: Design, names: list[str]) -> str:
    return "; ".join(f"`{name}` ({', '.join(design.factors[name])})" for name in names)


def _entry(name: str) -> str:
    design = load(catalog.source(name))
    study = design.study
    models = {
        question: ", ".join(f"`{m}`" for m in rating.models) for question, rating in study.ratings.items()
    }
    facts = {
        "Between": _factors(design, list(study.factors)),
        "Within": _factors(design, list(study.within)),
        "Counterbalanced": ", ".join(f"`{factor}`" for factor in design.counterbalancing),
        "Size": f"{study.target} people, {design.quota} a cell, about {study.minutes} minutes each",
        "Ratings": "; ".join(f"`{q}` ({names})" if names else f"`{q}`" for q, names in models.items()),
        "Source": study.source or (study.published and study.published.source),
        "Its participants": study.published and study.published.eligibility,
    }
    lines = [f"## {name}\n", f"**{study.title}.** {study.summary}\n"]
    lines += ["**New, and not yet tested on people.**\n"] if study.untested else []
    lines += [f'<img src="images/gallery/{name}.png" width="480" alt="A scene from {name}">\n']
    lines += ["\n".join(f"- **{fact}:** {value}" for fact, value in facts.items() if value) + "\n"]
    for heading, sentences in (
        ("Departures from the source", study.departures),
        ("Where the source is silent", study.choices),
    ):
        if sentences:
            lines += [f"{heading}:\n", "".join(f"- {sentence}\n" for sentence in sentences)]
    return "\n".join(lines)


def gallery() -> str:
    contents = " · ".join(f"[{name}](#{name})" for name in catalog.names())
    return "\n".join([INTRODUCTION, f"{contents}\n", *map(_entry, catalog.names())])


if __name__ == "__main__":
    print(gallery(), end="")

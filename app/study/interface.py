"""The words of buttons, notices and error pages, in the study's language."""

from functools import cache, lru_cache
from pathlib import Path

from ruamel.yaml import YAML

from causelab.study import markup
from causelab.study.design import PLACEHOLDERS, Design
from causelab.study.typesetting import Typeset, Typesetter

FOLDER = Path(__file__).parent / "texts"


def default_texts(language: str = "en") -> dict[str, str]:
    """Every interface text: translated if a translation is built in, otherwise in English."""
    return _texts("en") | _texts(language.partition("-")[0])


@cache
def _texts(language: str) -> dict[str, str]:
    path = FOLDER / f"{language}.yaml"
    return dict(YAML(typ="safe").load(path)) if path.exists() else {}


@lru_cache(maxsize=256)
def texts(design: Design) -> dict[str, str]:
    """A study's interface texts. Placeholders that only the browser can fill are left in."""
    chosen = default_texts(design.study.language) | design.study.texts
    fill = Typesetter.of(design.study.language).fill
    return {key: fill(text, _words_for(key, design), keep_unknown=True) for key, text in chosen.items()}


@lru_cache(maxsize=256)
def lines(design: Design, typesetter: Typesetter) -> dict[str, Typeset]:
    """The same, as the browser gets them."""
    return {key: typesetter.line(text) for key, text in texts(design).items()}


def _words_for(key: str, design: Design) -> dict[str, str]:
    """A study's word does not fill a placeholder that the browser fills in this text, such as `{cause}`."""
    browsers = set(markup.placeholders_in(_texts("en").get(key, ""))) - PLACEHOLDERS.keys()
    return {name: word for name, word in design.common_words.items() if name not in browsers}

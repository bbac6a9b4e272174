"""YAML that remembers how each number was typed, since `2.50` may be a label."""

from dataclasses import dataclass, field

from ruamel.yaml import YAML
from ruamel.yaml.constructor import RoundTripConstructor
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.representer import RoundTripRepresenter

DEEPEST = 20
_TAG = "tag:yaml.org,2002:"


@dataclass(frozen=True, repr=False)
class Written:
    """A number, `true` or `false`."""

    name: str
    """What it is as a key."""
    value: float = field(compare=False)
    text: str = field(compare=False)
    tag: str = field(compare=False)

    def __repr__(self) -> str:
        return self.name


class _Constructor(RoundTripConstructor):
    def written(self, node: ScalarNode) -> Written:
        tag = str(node.tag)
        value = _KINDS[tag](RoundTripConstructor.yaml_constructors[tag](self, node))
        return Written(str(value).lower(), value, node.value, tag)


class _Representer(RoundTripRepresenter):
    def written(self, data: Written) -> ScalarNode:
        return self.represent_scalar(data.tag, data.text)


_KINDS: dict[str, type] = {f"{_TAG}int": int, f"{_TAG}float": float, f"{_TAG}bool": bool}
for _tag in _KINDS:
    _Constructor.add_constructor(_tag, _Constructor.written)
# A date and a lone `=` are only ever text here.
for _tag in ("timestamp", "value"):
    _Constructor.add_constructor(_TAG + _tag, lambda _, node: node.value)
_Representer.add_representer(Written, _Representer.written)


def yaml() -> YAML:
    """Reads and writes a file with its comments and layout."""
    own = YAML()
    own.Constructor, own.Representer = _Constructor, _Representer
    own.max_depth = DEEPEST
    own.width = 4096
    own.preserve_quotes = True
    own.indent(mapping=2, sequence=4, offset=2)
    return own

"""The one rule by which a level changes a task, and a study changes the one it extends."""

from collections.abc import Mapping
from typing import Any

from causelab.spec import Json


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Json:
    """Mappings merge key by key, `null` removes a key, and anything else replaces what was there."""
    merged = dict(base)
    for key, value in changes.items():
        if value is None and key in merged:
            del merged[key]
        elif isinstance(value, Mapping) and isinstance(merged.get(key), Mapping):
            merged[key] = merge(merged[key], value)
        else:
            merged[key] = value
    return merged

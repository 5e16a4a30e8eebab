"""Turns a report's JSON into the dataclasses of `_reports.py`."""

import dataclasses
import functools
import json
import typing
from dataclasses import dataclass, field
from typing import Any, TypeVar

_T = TypeVar("_T")


@dataclass(frozen=True, kw_only=True)
class BaseReport:
    """What every report has beside its fields."""

    _json: str = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The report as the command prints it.

        Example:
            print(json.dumps(report.to_dict()))
        """
        return dict(json.loads(self._json))


def read_report(cls: type[_T], text: str) -> _T:
    return _build(cls, json.loads(text) | {"_json": text})


def _build(cls: type[_T], fields: dict[str, Any]) -> _T:
    """An unknown outcome is kept as it is. An unknown field is left to `to_dict()`."""
    arguments: dict[str, Any] = {}
    for name, part in _parts(typing.cast(Any, cls)).items():
        if name not in fields:
            continue
        value = fields[name]
        if part is None or value is None:
            arguments[name] = value
        elif isinstance(value, list):
            arguments[name] = [_build(part, item) for item in value]
        else:
            arguments[name] = _build(part, value)
    return cls(**arguments)


@functools.cache
def _parts(cls: Any) -> dict[str, Any]:
    """Each field's name, with the dataclass that it holds, if any."""
    return {known.name: _class_in(known.type) for known in dataclasses.fields(cls)}


def _class_in(annotation: Any) -> Any:
    if dataclasses.is_dataclass(annotation):
        return annotation
    for inner in typing.get_args(annotation):
        if found := _class_in(inner):
            return found
    return None

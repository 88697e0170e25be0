"""Between Python's values and the JSON of the engine's requests."""

from __future__ import annotations

import base64
import dataclasses
import json
import operator
from collections.abc import Iterable
from functools import cache
from os import PathLike
from typing import Any, Callable, TypeVar, Union, get_args, get_origin, get_type_hints

from . import _native
from .results import Info

T = TypeVar("T")
Path = Union[str, "PathLike[str]"]


def encode(value: Any) -> str:
    """JSON, in which an argument that is `None` has been left out."""
    if isinstance(value, dict):
        value = {name: item for name, item in value.items() if item is not None}
    return json.dumps(value, allow_nan=False, default=_plain)


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {name: item for name, item in vars(value).items() if item is not None}
    if isinstance(value, (bytes, bytearray, memoryview)):
        return base64.b64encode(value).decode()
    # NumPy's integers are not Python's.
    return list(value) if isinstance(value, Iterable) else operator.index(value)


def decode(kind: type[T], data: Any) -> T:
    """A result as an instance of its class."""
    result: T = _decoder(kind)(data)  # type: ignore[arg-type]
    return result


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        fields = {name: _decoder(hint) for name, hint in get_type_hints(kind).items()}
        return lambda data: kind(**{k: fields[k](v) for k, v in data.items() if k in fields})
    if get_origin(kind) is list:
        item = _decoder(get_args(kind)[0])
        return lambda data: [item(it) for it in data]
    if get_origin(kind) is Union and type(None) in get_args(kind):
        value = _decoder(get_args(kind)[0])
        return lambda data: None if data is None else value(data)
    return lambda data: data


def ask(method: str, params: dict[str, Any]) -> Any:
    """The result of a request that needs no engine."""
    return json.loads(_native.Responder([], [], None).answer(method, encode(params), None, None))


def info() -> Info:
    """The games, sizes, levels, opening rules and record formats that the engine has."""
    return decode(Info, ask("info", {}))

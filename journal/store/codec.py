"""Values to JSON and back, by their declared types. Nothing in the data picks a type."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, lru_cache, partial
from json import JSONDecoder
from math import isfinite
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin

Value = TypeVar("Value")
Reader = Callable[[Any], Any]
_PLAIN = (str, int, bool)  # JSON values that need no reading
_TOO_LONG = 19  # for SQLite, which holds 64 bits


def encode(value: Any, *, defaults: bool = False) -> Any:
    """A named tuple becomes an object, without the fields that hold their default."""
    if isinstance(value, tuple):
        fields = getattr(value, "_fields", None)
        if fields is None:
            return [encode(item, defaults=defaults) for item in value]
        usual = {} if defaults else value._field_defaults  # type: ignore[attr-defined]
        return {
            field: encode(item, defaults=defaults)
            for field, item in zip(fields, value, strict=True)
            if field not in usual or item != usual[field]
        }
    if isinstance(value, dict):
        return {key: encode(item, defaults=defaults) for key, item in value.items()}
    return value


@lru_cache(maxsize=1_024)
def _bounded(digits: str) -> int:
    if len(digits) >= _TOO_LONG:
        raise ValueError("it has a number that is too big")
    return int(digits)


PARSER = JSONDecoder(parse_int=_bounded)


def from_text(kind: type[Value], text: str) -> Value:
    """Decode JSON that another hand may have written. A number too big to store is refused."""
    return decode(kind, PARSER.decode(text))


def decode(kind: type[Value], data: Any) -> Value:
    """Raises ValueError for data of any other shape."""
    value: Value = _reader(kind)(data)  # type: ignore[arg-type]
    return value


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        (inner,) = (_reader(part) for part in parts if part is not NoneType)
        return lambda data: None if data is None else inner(data)
    if origin is tuple:
        item = _reader(parts[0])
        return lambda data: tuple(map(item, data if type(data) is list else _expect(list, data)))
    if origin is Mapping:
        return partial(_mapping, _reader(parts[1]))
    if issubclass(kind, Enum):
        members = {member.value: member for member in kind}
        return lambda data: members.get(_expect(str, data)) or kind(data)
    if issubclass(kind, tuple):
        return _record(kind)
    if kind is float:
        return lambda data: data if type(data) is float and isfinite(data) else _expect(int, data)
    return lambda data: data if type(data) is kind else _expect(kind, data)


def _mapping(item: Reader, data: Any) -> Any:
    return {key: item(value) for key, value in _expect(dict, data).items()}


def _record(kind: Any) -> Reader:
    kinds = kind.__annotations__
    plain = {field: one for field, one in kinds.items() if one in _PLAIN}
    reader = cache(lambda field: _reader(kinds[field]))  # most are never wanted

    def read(data: Any) -> Any:
        fields = data.copy() if type(data) is dict else _expect(dict, data)
        try:
            for key, value in data.items():
                if type(value) is not plain.get(key):
                    fields[key] = reader(key)(value)
            return kind(**fields)
        except KeyError as field:
            raise ValueError(f"it has an unknown field, {field}") from None
        except TypeError:
            raise ValueError("it lacks a field") from None

    return read


def _expect(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise ValueError(f"it has {type(data).__name__} where {kind.__name__} belongs")
    return data

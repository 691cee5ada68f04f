"""Facts at several times the codec's speed, for reads long enough to repay loading `msgspec`.

It takes nothing that the codec would refuse. What it does not take goes to the codec, which is
the judge of the format, and names the fault.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, get_args, get_origin

from msgspec import Meta, Raw, defstruct
from msgspec.json import Decoder
from msgspec.structs import astuple

Reader = Callable[[Any], Any]  # of JSON text
_WHOLE = Annotated[int, Meta(gt=-(10**17), lt=10**17)]
_LONGEST_KEPT = 3_000


@cache
def reader(kind: Any) -> Reader:
    """A reader of a named tuple. Those inside it stay as text, since most have been read before."""
    fields: list[Any] = []
    inner = []
    for at, (name, annotation) in enumerate(kind.__annotations__.items()):
        if (flat := _flat(annotation)) is None:
            inner.append((at, _recurring(annotation)))
        default = [kind._field_defaults[name]] if name in kind._field_defaults else []
        fields.append((name, flat or Raw, *default))
    decode = Decoder(defstruct(kind.__name__, fields, forbid_unknown_fields=True, gc=False)).decode

    def read(text: Any) -> Any:
        values = list(astuple(decode(text)))
        for at, known in inner:
            if type(raw := values[at]) is Raw:
                values[at] = known[bytes(raw)]
        return tuple.__new__(kind, values)

    return read


def _flat(kind: Any) -> Any:
    """The type as `msgspec` should check it, or None if it holds a named tuple."""
    origin, parts = get_origin(kind), [_flat(part) for part in get_args(kind) if part is not ...]
    if None in parts:
        return None
    if origin is UnionType:
        return reduce(or_, parts)
    if origin is tuple:
        return tuple[parts[0], ...]  # type: ignore[valid-type]
    if origin is Mapping:
        return dict[str, parts[1]]  # type: ignore[valid-type]
    if kind in (str, bool, NoneType) or issubclass(kind, Enum):
        return kind
    return {int: _WHOLE, float: _WHOLE | float}.get(kind)


class _Known(dict[bytes, Any]):
    MOST = 1_000

    def __init__(self, read: Reader) -> None:
        self._read = read

    def __missing__(self, text: bytes) -> Any:
        value = self._read(text)
        if len(text) <= _LONGEST_KEPT:
            if len(self) >= self.MOST:
                self.clear()
            self[text] = value
        return value


@cache
def _recurring(kind: Any) -> _Known:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is None:
        return _Known(reader(kind))
    (item,) = (_recurring(part) for part in parts if part not in (..., str, NoneType))
    if origin is UnionType:
        return _Known(lambda text: None if text == b"null" else item[text])
    if origin is tuple:
        items = Decoder(list[Raw]).decode
        return _Known(lambda text: tuple([item[bytes(raw)] for raw in items(text)]))
    members = Decoder(dict[str, Raw]).decode
    return _Known(lambda text: {key: item[bytes(raw)] for key, raw in members(text).items()})

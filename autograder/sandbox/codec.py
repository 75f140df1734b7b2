"""Python values as JSON plus raw array bytes. Decoding builds plain data and runs nothing.

JSON's own scalars stand for themselves; any other value is a list that starts with its tag.
"""

import json
import math
import struct
from array import array as packed_array
from collections import ChainMap, OrderedDict, UserDict, UserList, UserString, deque
from collections.abc import Callable, ItemsView, KeysView, ValuesView
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from types import FunctionType, MappingProxyType
from typing import Any

import numpy as np

from autograder.sandbox import sparse_matrices, tables

MAX_BYTES = 32 * 2**20
MAX_ITEMS = 1_000_000
MAX_DEPTH = 32

_LENGTH = struct.Struct("!I")
_SCALARS = frozenset({type(None), bool, float, str})
_COLLECTIONS: dict[str, type] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_TIMES = [f"{kind}8[{unit}]" for kind in "Mm" for unit in "Y M W D h m s ms us ns".split()]  # noqa: SIM905
_DTYPES = {np.dtype(code).str: np.dtype(code) for code in [*"?bBhHiIqQlLefdgFD", *_TIMES]}
_CODES = {dtype: code for code, dtype in _DTYPES.items()}
_PLAIN = _SCALARS | {int}
# The data of a subclass is what its base class holds, whatever methods it replaces.
_DATA_OF: dict[type, Callable[[Any], Any]] = {
    list: list.copy,
    tuple: lambda value: tuple(tuple.__iter__(value)),
    OrderedDict: lambda value: dict(OrderedDict.items(value)),
    dict: lambda value: dict(dict.items(value)),
    set: lambda value: set(set.__iter__(value)),
    frozenset: lambda value: frozenset(frozenset.__iter__(value)),
    int: int.__int__,
    float: float.__float__,
    complex: complex.__complex__,
    str: str.__str__,
    bytes: lambda value: bytes(memoryview(value)),
    deque: lambda value: list(deque.__iter__(value)),
    UserList: lambda value: list(value.data),
    UserDict: lambda value: dict(value.items()),
    ChainMap: lambda value: dict(value.items()),
    UserString: str,
}
_DATA_BASES = tuple(_DATA_OF)
_BUILT_IN = {bool, list, tuple, dict, set, frozenset, int, float, complex, str, bytes}
_MAX_INT_BITS = 8192
_SMALL = 2**30
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_from_json = json.JSONDecoder().decode

Link = Callable[[Any, type], tuple[str, list[Any]] | None]
Place = Callable[[Any], list[Any] | None]


class Malformed(Exception):
    """The bytes are not a message."""


class TooLarge(ValueError):
    """The value is past the limits of a message."""


class Opaque:
    """A base class for objects that are never plain data."""

    __slots__ = ()


def has_own_class(value: object) -> bool:
    """Whether it is data whose class may add to it, as a namedtuple's or a Counter's does."""
    kind = type(value)
    is_data = kind not in _BUILT_IN and issubclass(kind, _DATA_BASES)
    return is_data and not issubclass(kind, np.generic)


def as_data(value: Any) -> Any:
    """Such a value as the built-in kind, with the same items."""
    return _DATA_OF[next(base for base in _DATA_BASES if issubclass(type(value), base))](value)


def state_of(value: Any) -> bytes | None:
    """Bytes that differ once the value has changed."""
    with suppress(TooLarge):
        return encode(value, id)
    return None


def encode(
    value: Any, refer: Callable[[Any], Any], link: Link | None = None, place: Place | None = None
) -> bytes:
    """`refer` gives the JSON that stands for an object which is not plain data.

    `link` is asked about data that has its own class, and is given that data's built-in kind.
    It answers "object" or "linked" with the JSON for it, or None to send the data alone.
    `place` is asked about every part, and answers if the other side has that part already.
    """
    encoder = _PlacingEncoder(refer, link, place) if place else _Encoder(refer, link)
    header = _to_json(encoder.tree(value, 0)).encode()
    if _LENGTH.size + len(header) + encoder.raw_size > MAX_BYTES:
        raise TooLarge(f"a value may take {MAX_BYTES >> 20} MB at most")
    return b"".join([_LENGTH.pack(len(header)), header, *encoder.raw])


def decode(
    message: bytes | bytearray,
    resolve: Callable[..., Any],
    arrive: Callable[..., Any] = lambda data, *_: data,
    find: Callable[..., Any] = lambda data, *_: data,
) -> Any:
    """`resolve`, `arrive` and `find` turn what `refer`, `link` and `place` gave into objects."""
    try:
        (size,) = _LENGTH.unpack_from(message)
        header = message[_LENGTH.size : _LENGTH.size + size]
        # Bounds what parsing can allocate, before anything is parsed.
        if (
            size > MAX_ITEMS
            and header.count(b",") + header.count(b"[") + header.count(b"{") > 8 * MAX_ITEMS
        ):
            raise ValueError("too many items")
        raw = memoryview(message)[_LENGTH.size + size :]
        return _Decoder(raw, resolve, arrive, find).value(_from_json(header.decode()), 0)
    except Exception as error:  # numpy and pandas refuse bad parts with errors of every class
        raise Malformed(type(error).__name__) from None


class _Encoder:
    def __init__(self, refer: Callable[[Any], Any], link: Link | None) -> None:
        self.refer, self.link = refer, link
        self.raw: list[bytes] = []
        self.raw_size = 0
        self.items = 0

    def tree(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in _SCALARS:
            return value
        if depth > MAX_DEPTH:
            raise TooLarge(f"a value may be nested {MAX_DEPTH} deep at most")
        # The commonest kinds come first, since the tests further down are slow.
        if kind is tuple or kind is list:
            return [kind.__name__, *self.each(value, depth)]
        if kind is np.float64:
            return ["float64", float(value)]
        if kind is dict:
            return ["dict", *self.each([part for pair in value.items() for part in pair], depth)]
        if kind is bytes:
            return ["bytes", self.keep(value)]
        if kind is FunctionType or issubclass(kind, Opaque):
            return ["object", self.refer(value)]
        if isinstance(value, np.ndarray):
            return self.array(value, depth)
        if isinstance(value, np.generic) and value.dtype.str in _DTYPES:
            return ["scalar", value.dtype.str, self.keep(value.tobytes())]
        if kind is int:
            return _bounded(value)
        if kind is set or kind is frozenset:
            return [kind.__name__, *self.each(value, depth)]
        if has_own_class(value):
            return self.linked(value, depth)
        match value:
            case MappingProxyType():
                return self.tree(dict(value.items()), depth)
            case float():  # numpy's subclasses, here and below
                return float(value)
            case str():
                return str.__str__(value)
            case bytes() | bytearray():
                return self.tree(bytes(memoryview(value)), depth)
            case complex():
                return ["complex", value.real, value.imag]
            case Fraction():
                return [
                    "fraction",
                    _bounded(int(value.numerator)),
                    _bounded(int(value.denominator)),
                ]
            case Decimal():
                return float(value)
            case range() | packed_array() | ValuesView():
                return ["list", *self.each(value, depth)]
            case KeysView() | ItemsView():
                return ["list", *self.each(value, depth)]
        if parts := tables.take_apart(value):
            return ["built", *self.each(parts, depth)]
        if sparse_matrices.is_sparse(value):
            return ["sparse", *self.each(sparse_matrices.take_apart(value), depth)]
        return ["object", self.refer(value)]

    def linked(self, value: Any, depth: int) -> Any:
        data = as_data(value)
        match self.link(value, type(data)) if self.link else None:
            case ("object", reference):
                return ["object", reference]
            case ("linked", reference):
                return ["linked", reference, self.tree(data, depth)]
        return self.tree(data, depth)

    def each(self, values: Any, depth: int) -> list[Any]:
        self.items += len(values)
        if self.items > MAX_ITEMS:
            raise TooLarge(f"a value may hold {MAX_ITEMS:,} items at most")
        return [
            v
            if type(v) in _SCALARS or (type(v) is int and -_SMALL < v < _SMALL)
            else self.tree(v, depth + 1)
            for v in values
        ]

    def array(self, value: np.ndarray, depth: int) -> list[Any]:
        if value.nbytes > MAX_BYTES:
            raise TooLarge(f"an array may take {MAX_BYTES >> 20} MB at most")
        plain = np.asarray(value)
        if code := _CODES.get(plain.dtype):
            if plain.flags.fnc:  # in columns, as a table's values are; views depend on that
                return ["transposed", self.array(plain.T, depth)]
            kept = self.keep(plain.tobytes())
            return ["array", code, plain.shape, plain.flags.writeable, kept]
        tag = "texts" if plain.dtype.kind in "UT" else "objects"
        return [tag, plain.shape, *self.each(plain.ravel().tolist(), depth)]

    def keep(self, data: bytes) -> int:
        self.raw_size += len(data)
        if self.raw_size > MAX_BYTES:
            raise TooLarge(f"a value may take {MAX_BYTES >> 20} MB at most")
        self.raw.append(data)
        return len(data)


class _PlacingEncoder(_Encoder):
    def __init__(self, refer: Callable[[Any], Any], link: Link | None, place: Place) -> None:
        super().__init__(refer, link)
        self.place = place

    def tree(self, value: Any, depth: int) -> Any:
        tree = super().tree(value, depth)
        return ["placed", place, tree] if (place := self.place(value)) else tree


def _bounded(number: int) -> int:
    if number.bit_length() > _MAX_INT_BITS:
        raise TooLarge(f"a whole number may have {_MAX_INT_BITS} bits at most")
    return number


class _Decoder:
    def __init__(self, raw: memoryview, *makers: Callable[..., Any]) -> None:
        self.raw = raw
        self.resolve, self.arrive, self.find = makers

    def value(self, tree: Any, depth: int) -> Any:
        if type(tree) is dict or depth > MAX_DEPTH + 1:
            raise ValueError("not a value")
        if type(tree) is not list:
            return tree
        if collection := _COLLECTIONS.get(tree[0]):
            parts = tree[1:]
            is_flat = _PLAIN.issuperset(map(type, parts))
            return collection(parts if is_flat else self.each(parts, depth))
        match tree:
            case ["float64", float(number)]:
                return np.float64(number)
            case ["array", str(dtype), list(shape), bool(writeable), int(size)]:
                array = np.frombuffer(self.take(size), _DTYPES[dtype]).reshape(_shape(shape)).copy()
                array.flags.writeable = writeable
                return array
            case ["transposed", ["array", *_] as rows]:
                given = self.value(rows, depth)
                array = given.T.copy("F")
                array.flags.writeable = given.flags.writeable
                return array
            case ["scalar", str(dtype), int(size)]:
                return np.frombuffer(self.take(size), _DTYPES[dtype])[0]
            case ["dict", *parts]:
                flat = self.each(parts, depth)
                return dict(zip(flat[::2], flat[1::2], strict=True))
            case ["texts", list(shape), *texts]:
                if max(map(str.__len__, texts), default=0) * len(texts) * 4 > MAX_BYTES:
                    raise ValueError("too much text")
                return np.array(texts, dtype=str).reshape(_shape(shape))
            case ["objects", list(shape), *items]:
                return np.fromiter(self.each(items, depth), object).reshape(_shape(shape))
            case ["bytes", int(size)]:
                return bytes(self.take(size))
            case ["complex", float(real), float(imaginary)]:
                return complex(real, imaginary)
            case ["fraction", int(numerator), int(denominator)]:
                return Fraction(numerator, denominator)
            case ["built", *parts]:
                return tables.build(self.each(parts, depth))
            case ["sparse", *parts]:
                return sparse_matrices.build(self.each(parts, depth))
            case ["object", list(reference)]:
                return self.resolve(*reference)
            case ["linked", list(reference), data]:
                return self.arrive(self.value(data, depth), *reference)
            case ["placed", list(place), data]:
                return self.find(self.value(data, depth), *place)
        raise ValueError("unknown tag")

    def each(self, trees: list[Any], depth: int) -> list[Any]:
        return [t if type(t) in _PLAIN else self.value(t, depth + 1) for t in trees]

    def take(self, size: int) -> memoryview:
        """Raw bytes are used once and in order, so a short message cannot make a huge value."""
        if not 0 <= size <= len(self.raw):
            raise ValueError("raw bytes are missing")
        taken, self.raw = self.raw[:size], self.raw[size:]
        return taken


def _shape(lengths: list[int]) -> list[int]:
    # An empty array can claim any other lengths, and looping over its rows would never end.
    if (
        len(lengths) > 1
        and math.prod(max(int.__index__(length), 1) for length in lengths[:65]) > MAX_BYTES
    ):
        raise ValueError("too large a shape")
    return lengths

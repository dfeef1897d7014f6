"""Pickle the records that are cached, so that damage is noticed and loading can run no code."""

import io
import pickle
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from tfidf.chapters.section import Section
from tfidf.index.table import Index
from tfidf.messages import Notice
from tfidf.names.entities import Cast, Name
from tfidf.sources import Split


@dataclass(frozen=True)
class Counted:
    """What is learnt from counting a book."""

    index: Index
    cast: Cast | None  # a library has none of its own
    notices: list[Notice]


def _array(data: bytes, dtype: str) -> object:
    return np.frombuffer(data, dtype)


# All that a pickle may name. None of them does more than hold values.
_ALLOWED = {
    one.__name__: one for one in (_array, Cast, Counted, Index, Name, Notice, Section, Split)
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        return _ALLOWED[name]


def dumps(value: object) -> bytes:
    """A pickle, followed by its CRC-32."""
    pickler = pickle.Pickler(stream := io.BytesIO(), protocol=5)
    pickler.dispatch_table = {np.ndarray: lambda a: (_array, (a.tobytes(), a.dtype.str))}
    pickler.dump(value)
    return stream.getvalue() + _checksum(stream.getbuffer())


def loads(data: bytes) -> Any:
    """What was dumped. Other bytes can raise almost any exception."""
    if _checksum(memoryview(data)[:-4]) != data[-4:]:
        raise pickle.UnpicklingError("wrong checksum")
    return _Unpickler(io.BytesIO(data)).load()


def _checksum(data: memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)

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
from tfidf.sources.source import Split


@dataclass(frozen=True)
class Counted:
    """What is learnt from counting a book."""

    index: Index
    notices: list[Notice]


# The only classes that a pickle may name. None of them does more than hold values.
_RECORDS = {cls.__name__: cls for cls in (Counted, Index, Notice, Section, Split)}


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> tuple[bytes, str] | None:
        return (value.tobytes(), value.dtype.str) if isinstance(value, np.ndarray) else None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, array: tuple[bytes, str]) -> object:
        return np.frombuffer(*array)

    def find_class(self, module: str, name: str) -> type:
        return _RECORDS[name]


def dumps(value: object) -> bytes:
    """A pickle, followed by its CRC-32."""
    _Pickler(stream := io.BytesIO(), protocol=5).dump(value)
    return stream.getvalue() + _checksum(stream.getbuffer())


def loads(data: bytes) -> Any:
    """What was dumped. Other bytes can raise almost any exception."""
    if _checksum(memoryview(data)[:-4]) != data[-4:]:
        raise pickle.UnpicklingError("wrong checksum")
    return _Unpickler(io.BytesIO(data)).load()


def _checksum(data: memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)

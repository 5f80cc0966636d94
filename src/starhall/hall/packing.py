"""Compression. A state packed against the one before it costs little more than what changed."""

from zstandard import DICT_TYPE_RAWCONTENT, ZstdCompressionDict, ZstdCompressor, ZstdDecompressor, ZstdError

from starhall.engine import BadSave

LEVEL = 3  # Level 1 loses track of a state of 100 KB, and its deltas are twenty times the size.
LARGE = 2**18  # Bytes.


def pack(data: bytes, against: bytes | None = None) -> bytes:
    return ZstdCompressor(LEVEL, dict_data=_dictionary(against), write_checksum=True).compress(data)


def unpack(packed: bytes, against: bytes | None = None) -> bytes:
    try:
        return ZstdDecompressor(dict_data=_dictionary(against)).decompress(packed)
    except ZstdError as error:
        raise BadSave(f"The stored game is damaged: {error}.") from None


class Kept:
    """A state that stays in memory, for the next to be packed against. A large one is itself kept packed."""

    def __init__(self, data: bytes) -> None:
        self._packed = len(data) > LARGE
        self._data = bytes(memoryview(ZstdCompressor(1).compress(data) if self._packed else data))  # With no slack.

    def read(self) -> bytes:
        return unpack(self._data) if self._packed else self._data


def _dictionary(content: bytes | None) -> ZstdCompressionDict | None:
    return None if content is None else ZstdCompressionDict(content, dict_type=DICT_TYPE_RAWCONTENT)

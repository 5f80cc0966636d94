"""Compression. A state packed against the one before it costs little more than what changed."""

from zstandard import DICT_TYPE_RAWCONTENT, ZstdCompressionDict, ZstdCompressor, ZstdDecompressor, ZstdError

from starhall.engine import BadSave

LEVEL = 3  # Level 1 loses track of a state of 100 KB, and its deltas are twenty times the size.


def pack(data: bytes, against: bytes | None = None) -> bytes:
    return ZstdCompressor(LEVEL, dict_data=_dictionary(against), write_checksum=True).compress(data)


def unpack(packed: bytes, against: bytes | None = None) -> bytes:
    try:
        return ZstdDecompressor(dict_data=_dictionary(against)).decompress(packed)
    except ZstdError as error:
        raise BadSave(f"The stored game is damaged: {error}.") from None


def _dictionary(content: bytes | None) -> ZstdCompressionDict | None:
    return None if content is None else ZstdCompressionDict(content, dict_type=DICT_TYPE_RAWCONTENT)

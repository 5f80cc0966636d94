"""The order language as text: reading a sheet, and writing one. Receipts and reports both stand on it."""

from starhall.games.quantum.language.grammar import spell
from starhall.games.quantum.language.reading import Header, Sheet, SheetLine, parse
from starhall.games.quantum.language.writing import write

__all__ = ["Header", "Sheet", "SheetLine", "parse", "spell", "write"]

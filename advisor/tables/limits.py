"""How large a table may be."""

from advisor.specs.errors import AdvisorError

MAX_BYTES = 2_000_000_000  # on disk, and once unpacked
MAX_COLUMNS = 10_000
MAX_CELLS = 150_000_000


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise AdvisorError(
            f"{what} {size / 1e9:,.1f} GB, and the limit is {MAX_BYTES / 1e9:g} GB. "
            "Save a copy with only the rows and columns that you need."
        )


def check_shape(rows: int, columns: int, what: str) -> None:
    if columns > MAX_COLUMNS:
        raise AdvisorError(
            f"{what} has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Keep only the columns that you need."
        )
    if rows * columns > MAX_CELLS:
        raise AdvisorError(
            f"{what} has {rows:,} rows of {columns:,} columns, and the limit is {MAX_CELLS:,} cells. "
            "Keep only the rows and columns that you need."
        )

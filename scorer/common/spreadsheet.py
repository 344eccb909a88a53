"""Writing users' text into CSV."""


def as_text(cell: str) -> str:
    """Guard a cell that a spreadsheet would run as a formula.

    >>> as_text("=1+1.jpg")
    "'=1+1.jpg"
    """
    is_risky = cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(
        tuple("=+-@＝＋－＠")
    )
    return f"'{cell}" if is_risky else cell

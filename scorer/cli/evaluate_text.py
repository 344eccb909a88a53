"""The report of `kingdomino evaluate`, as text."""

from typing import Any

from scorer.cli.messages import printable
from scorer.cli.text import figures_table, plain_console
from scorer.present.matrix import percentage


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "none"


def _print_matrix(report: dict[str, Any]) -> None:
    """Laid out by hand, since a table would fold its columns to fit a narrow terminal."""
    labels, matrix = report["confusion"]["labels"], report["confusion"]["matrix"]
    width = max(len(str(cell)) for row in (labels, *matrix) for cell in row) + 1

    def line(label: str, cells: list[Any], precision: str = "", recall: str = "") -> None:
        counts = "".join(f"{cell or '-':>{width}}" for cell in cells)
        print(f"{label:2}{counts}{precision:>11}{recall:>8}".rstrip())

    print("\nTrue faces down the side, as they were read across the top:")
    line("", labels, "Precision", "Recall")
    for label, row in zip(labels, matrix, strict=True):
        figures = report["by_face"].get(label)
        shares = (percentage(figures[name]) for name in ("precision", "recall") if figures)
        line(label, row, *shares)


def print_report(report: dict[str, Any]) -> None:
    lines = {
        "Exact photos": _share(report["exact"], report["photos"]),
        "Exact kingdoms": _share(report["exact_kingdoms"], report["kingdoms"]),
        "Right squares": _share(report["right_squares"], report["squares"]),
        "Silent errors": _share(report["silent_errors"], report["photos"]),
        "Silent misses": _share(report["silent_misses"], report["photos"]),
        "Flagged for review": _share(report["flagged"], report["photos"]),
        "Exact but flagged": _share(report["exact_flagged"], report["exact"]),
        "Exact or flagged": _share(report["exact_or_flagged"], report["photos"]),
        "Outside its range": _share(report["outside_range"], report["kingdoms"]),
    }
    if report["tables"]:
        lines["Winner certain"] = _share(report["winner_certain"], report["tables"])
        lines["Certain but wrong"] = _share(report["wrong_winners"], report["winner_certain"])
    if report["mean_questions"]:
        lines["Questions otherwise"] = (
            f"{report['mean_questions']:.2f} on average, and then a wrong winner at "
            f"{report['wrong_winners_after_questions']}"
        )
    if report["counted_twice"]:
        lines["Counted twice"] = _share(report["counted_twice"], report["kingdoms"])
    if castles := sum(report["castles"].values()):
        lines["Castle colour"] = (
            f"{_share(report['castles']['right'], castles)} right, "
            f"{report['castles']['null']} null, {report['castles']['wrong']} wrong"
        )
    if report["time_ratio"]:
        lines["Mean time"] = (
            f"{report['mean_seconds'] * 1000:.1f} ms, {report['time_ratio']:.2f} times the "
            f"{report['mean_imread_seconds'] * 1000:.1f} ms of cv2.imread"
        )
    for name, value in lines.items():
        print(f"{name:20}{value}")
    if report["by_kind"]:
        table = figures_table("Kind", "Photos", "Exact", "Kingdoms", "Silent", "Flagged", "ms")
        for kind, row in report["by_kind"].items():
            table.add_row(
                printable(kind),
                str(row["photos"]),
                f"{row['exact'] / row['photos']:.1%}",
                f"{row['exact_kingdoms']}/{row['kingdoms']}",
                str(row["silent_errors"]),
                str(row["flagged"]),
                f"{row['mean_seconds'] * 1000:.0f}" if row["mean_seconds"] else "",
            )
        print(flush=True)
        plain_console().print(table)
    if report["squares"]:
        _print_matrix(report)
    for heading, key in (("Failures", "failures"), ("Exact but flagged", "flagged_but_exact")):
        if report[key]:
            print(f"\n{heading}:")
        for entry in report[key]:
            notes = ["SILENT"] * entry["silent_error"] + entry["faults"]
            notes += [f"flagged as {', '.join(entry['causes'])}"] if entry["causes"] else []
            print(printable(f"  {entry['photo']}: {'; '.join(notes) or 'flagged'}"))

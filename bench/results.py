"""compare.py's results as Markdown and as a plot. Each ratio is a peer's time over twinop's."""

import math
import statistics
from typing import Any
from xml.sax.saxutils import escape

from case import Case

Row = dict[str, Any]
COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#6b6b6b"]
GROUPS = {
    "normalization": "normalization and softmax",
    "matrix": "matrix products",
    "convolution": "convolutions",
    "image": "images",
}


def group_of(row: Row) -> str:
    family = "image" if row["op"] == "magnitude_phase" else row["family"]
    bound_by_memory = family not in GROUPS or row["op"] == "batch_normalization"
    return "bound by memory" if bound_by_memory else GROUPS[family]


def ratio(row: Row, peer: str) -> float | None:
    theirs = row["peers"].get(peer, {}).get("seconds")
    return float(theirs / row["seconds"]) if theirs and "seconds" in row else None


def figures(values: list[float | None]) -> str:
    found = [value for value in values if value]
    return f"{statistics.geometric_mean(found):.2f} ({min(found):.2f})" if found else ""


def line(cells: list[str]) -> str:
    return "| " + " | ".join(cells) + " |\n"


def heading(cells: list[str]) -> str:
    return line(cells) + "|---" * len(cells) + "|\n"


def computes(row: Row) -> bool:
    return row["family"] in ("matrix", "convolution")


def summary(rows: list[Row], peers: list[str]) -> str:
    text = heading(["geometric mean (least)", "cases", "`of_copy`", *peers])
    for group in dict.fromkeys(map(group_of, rows)):
        members = [row for row in rows if group_of(row) == group]
        of_copy = figures([row.get("of_copy") for row in members if not computes(row)])
        against = [figures([ratio(row, peer) for row in members]) for peer in peers]
        text += line([group, str(len(members)), of_copy, *against])
    return text


def peer_cell(row: Row, peer: str) -> str:
    value = ratio(row, peer)
    if not value:
        return "failed" if "error" in row["peers"].get(peer, {}) else ""
    return f"{value:.2f}" if value >= 1 else f"**{value:.2f}**"


def cases(rows: list[Row], peers: list[str]) -> str:
    text = heading(["case", "µs", "`of_copy`, or GFLOP/s", *peers])
    for row in rows:
        cells = [row["status"], ""]
        if "seconds" in row:
            rate = f"{row['gflops']:,.0f}" if computes(row) else f"{row['of_copy']:.2f}"
            cells = [f"{row['seconds'] * 1e6:,.0f}", rate]
        text += line([f"`{Case(row['case']).title}`", *cells, *(peer_cell(row, p) for p in peers)])
    return text


def plot(rows: list[Row], peers: list[str]) -> str:
    """A line for each case, with a dot for each peer, from 1/16 to 16."""
    left, octave, step, top = 330, 55, 15, 50

    def across(value: float) -> float:
        return left + octave * (4 + max(-4, min(math.log2(value), 4)))

    rows = [row for row in rows if any(ratio(row, peer) for peer in peers)]
    bottom = top + step * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + 8 * octave + 25}" '
        f'height="{bottom + 25}" font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{across(1)}" y="{bottom + 17}" text-anchor="middle">'
        "← the peer is faster | twinop is faster →</text>",
    ]
    for power in range(-4, 5):
        x, label = across(2**power), f"{2**power}×" if power >= 0 else f"1/{2**-power}"
        stroke = "#ddd" if power else "black"
        parts.append(f'<path d="M{x} {top - 8}V{bottom}" stroke="{stroke}"/>')
        parts.append(f'<text x="{x}" y="{top - 13}" text-anchor="middle">{label}</text>')
    for number, peer in enumerate(peers):
        parts.append(
            f'<text x="{10 + 150 * number}" y="15" fill="{COLOURS[number]}">● {peer}</text>'
        )
    for number, row in enumerate(rows):
        y, case = top + step * number, Case(row["case"])
        shapes = [value for key, value in case.settings.items() if key.endswith("shape")]
        label = escape(" ".join([case.op, case.dtype, *shapes[:2]]))
        parts.append(f'<text x="{left - 10}" y="{y + 4}" text-anchor="end">{label}</text>')
        for colour, peer in zip(COLOURS, peers, strict=False):
            if value := ratio(row, peer):
                parts.append(f'<circle cx="{across(value):.1f}" cy="{y}" r="4" fill="{colour}"/>')
    return "\n".join([*parts, "</svg>\n"])

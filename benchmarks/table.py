"""Figures, and the table that sets them beside their goals."""

from collections.abc import Sequence
from typing import NamedTuple

from benchmarks import original


class Metric(NamedTuple):
    label: str
    goal: float | None = None
    """The highest acceptable value. A time is for the machine on which the original was timed."""
    unit: str = "ms"


class Figure(NamedTuple):
    metric: Metric
    painting: str
    value: float
    original_ms: float | None = None


_TIMES_AS_FAST = 4


def table(figures: Sequence[Figure], loop_ms: float) -> str:
    """A Markdown table with a row for each metric and a column for each painting."""
    pace = loop_ms / original.CALIBRATION_MS
    paintings = list(dict.fromkeys(figure.painting for figure in figures))
    cells = {(figure.metric, figure.painting): _cell(figure, pace) for figure in figures}
    rows = [["Work", "Goal", *paintings], ["---", *["---:"] * (1 + len(paintings))]]
    for metric in dict.fromkeys(figure.metric for figure in figures):
        label = metric.label if metric.unit == "ms" else f"{metric.label} ({metric.unit})"
        goal = _goal(metric, pace)
        rows.append([label, _number(goal) if goal else "", *(cells.get((metric, p), "") for p in paintings)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows) + (
        f"\n\nIn milliseconds. The calibration loop took {loop_ms:.1f} ms here and {original.CALIBRATION_MS} "
        f"where the original ({original.CREDIT}) was timed. Its figures and the goals are scaled by that.\n"
        f"In brackets is how many times as fast as the original a figure is; the goal is {_TIMES_AS_FAST}. "
        "Bold misses its goal."
    )


def _goal(metric: Metric, pace: float) -> float | None:
    return metric.goal and metric.goal * (pace if metric.unit == "ms" else 1)


def _cell(figure: Figure, pace: float) -> str:
    text, goal = _number(figure.value), _goal(figure.metric, pace)
    if figure.original_ms:
        text += f" ({figure.original_ms * pace / figure.value:.1f})"
        goal = figure.original_ms * pace / _TIMES_AS_FAST
    return f"**{text}**" if goal and figure.value > goal else text


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{round(value, 1):g}"

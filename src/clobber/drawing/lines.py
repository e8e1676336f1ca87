"""Lines of play with their chances, as a table for notebooks."""

from collections.abc import Iterable, Sequence
from html import escape

from clobber.locale import _
from clobber.rules import Move

_LEFT = ' style="text-align:left"'


def lines_html(lines: Iterable[tuple[float, bool, Sequence[Move]]]) -> str:
    """A row for each chance of the mover's, whether that is proved, and its line."""
    heads = (_("move"), _("the mover's chance"), _("expected play"))
    rows = ["".join(f"<th{_LEFT}>{escape(head)}</th>" for head in heads)]
    for chance, is_proved, moves in lines:
        if is_proved:
            verdict = {1.0: _("proved win"), 0.0: _("proved loss")}.get(chance, _("proved draw"))
        else:
            percent = min(max(round(100 * chance), 1), 99)
            verdict = _("about {percent}% (an estimate)").format(percent=percent)
        bar = "█" * round(10 * chance) + "░" * (10 - round(10 * chance))
        cells = (
            f"<b>{moves[0]}</b>" if moves else escape(_("the game is over")),
            f"{bar} {escape(verdict)}",
            " ".join(map(str, moves)),
        )
        rows.append("".join(f"<td{_LEFT}>{cell}</td>" for cell in cells))
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

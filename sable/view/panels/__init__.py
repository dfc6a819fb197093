"""Everything that the page shows beside the paint, worked out down to the labels."""

from typing import Any

from sable.view import pictures
from sable.view.controls import suited
from sable.view.desk import Desk
from sable.view.panels import bars, duet, in_hand, overlay, sheet
from sable.view.replaying import Replay


def view(desk: Desk, replay: Replay | None = None) -> dict[str, Any]:
    """In sections, so that only those that have changed need be sent."""
    selected, medium = desk.selected, desk.easel.medium
    paint = in_hand.panel(desk, selected)
    return {
        "paper": overlay.paper(desk),
        "overlay": overlay.over_the_paint(desk, [] if replay else selected),
        "bar": bars.top(desk),
        "dock": bars.dock(desk) | {"replay": replay and replay.view()},
        "banners": bars.banners(desk) + duet.banners(desk),
        "hand": bars.hand(desk),
        "pictures": pictures.keys(desk),
        "paint": paint | {"controls": suited(paint["controls"], medium)},
        "sheet": suited(sheet.panel(desk), medium),
        "duet": duet.panel(desk),
        "log": bars.log(desk.easel),
    }

"""The lifecycle diagram, drawn from each event's `next`."""

from collections.abc import Iterator
from dataclasses import dataclass

from streamref.reference import Reference
from streamref.reference.model import Event
from streamref.site.context import Page

WIDTH, LEFT, BOX_WIDTH, BOX_HEIGHT = 320, 66, 176, 30
ROW, FRAME_LABEL, LANE = 52, 18, 18


@dataclass(frozen=True)
class Box:
    event: Event
    x: float
    y: float
    width: float = BOX_WIDTH


def diagram(page: Page) -> Iterator[str]:
    yield page.render("diagram", "figure", layout(page.reference), unique_id(page, "lifecycle-svg"))


def unique_id(page: Page, wanted: str) -> str:
    name = next(n for i in range(1, 999) if (n := wanted + f"-again{i}" * (i > 1)) not in page.ids)
    page.ids.add(name)
    return name


def layout(reference: Reference) -> dict[str, object]:
    ordered = [event for event in reference.events if not event.anywhere]
    in_block = [e for e in ordered if any(field.name == "index" for field in e.fields)]
    boxes, y = [], 4.0
    for event in ordered:
        y += FRAME_LABEL * (in_block[:1] == [event])
        boxes.append(Box(event, LEFT, y))
        y += ROW + 6 * (in_block[-1:] == [event])
    rows = [box.y for box in boxes if box.event in in_block]
    frame = (rows[0] - FRAME_LABEL - 8, rows[-1] + BOX_HEIGHT + 10) if rows else None
    edges = list(_edges(boxes))
    aside = y + 4
    anywhere = [event for event in reference.events if event.anywhere]
    for i, event in enumerate(anywhere):
        half = BOX_WIDTH / 2
        boxes.append(Box(event, LEFT + i % 2 * (half + 4), aside + 8 + i // 2 * 38, half - 4))
    height = max(box.y for box in boxes) + BOX_HEIGHT + 4
    return {"boxes": boxes, "edges": edges, "frame": frame, "aside": aside, "height": height}


def _edges(boxes: list[Box]) -> Iterator[dict[str, object]]:
    """An arrow to the next box goes straight down, a skip on the right, a return on the left."""
    row = {box.event.name: i for i, box in enumerate(boxes)}
    moves = [
        (i, row[name]) for i, box in enumerate(boxes) for name in box.event.next if name in row
    ]
    # Each skip has a lane of its own, and the shorter ones run nearer to the boxes.
    skips = sorted((move for move in moves if move[1] > move[0] + 1), key=lambda m: (m[1], -m[0]))
    for i, j in moves:
        box, target = boxes[i], boxes[j]
        if j == i + 1:
            path = f"M{LEFT + BOX_WIDTH / 2} {box.y + BOX_HEIGHT}V{target.y - 2}"
        elif j == i:
            path = f"M{LEFT} {box.y + 23}c-24 6 -24 -22 -2 -16"
        elif j < i:
            path = _detour(LEFT, LEFT - LANE * (i - j), box.y + 15, target.y + 15)
        else:
            right, step = LEFT + BOX_WIDTH, (WIDTH - LEFT - BOX_WIDTH - 8) / len(skips)
            lane = right + 4 + round(step * (skips.index((i, j)) + 1))
            leaving = [skip for skip in reversed(skips) if skip[0] == i]
            arriving = [skip for skip in skips if skip[1] == j]
            start, end = box.y + _port((i, j), leaving), target.y + _port((i, j), arriving)
            path = _detour(right, lane, start, end)
        yield {"from": box.event.name, "to": target.event.name, "path": path, "main": j <= i + 1}


def _port(skip: tuple[int, int], sharing: list[tuple[int, int]]) -> float:
    """How far down a box's side an arrow meets it. Arrows that share a side are spread out."""
    return round(BOX_HEIGHT * (sharing.index(skip) + 1) / (len(sharing) + 1), 1)


def _detour(edge: float, lane: float, start: float, end: float) -> str:
    """Out from a box's edge, along the lane, and back in, with rounded corners."""
    corner = 8 if lane > edge else -8
    return (
        f"M{edge} {start}H{lane - corner}Q{lane} {start} {lane} {start + corner}"
        f"V{end - corner}Q{lane} {end} {lane - corner} {end}H{edge + corner / 4}"
    )

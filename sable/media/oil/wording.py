"""What the tools and the page say of oil and its fields."""

from sable.media.wording import FieldText, Wording

_FIELDS = {
    "fill": FieldText(
        "Fill the shape",
        "true covers the shape that the path encloses with many strokes (see handling); false drags the "
        "tool along the path.",
    ),
    "brush": FieldText(
        "Brush",
        "round and rigger taper; flat (hog) and filbert plough furrows; fan parts into hairs; badger is "
        "soft; stippler leaves points; knife lays slabs; rag rubs in a stain. On a fill, round leaves the "
        "choice to handling.",
    ),
    "pigment": FieldText(
        "As text", 'A tube, a hex colour, tubes by parts ("white:4, cobalt:1"), or "water" for a clean tool.'
    ),
    "water": FieldText(
        "Thinner",
        "How much the paint is thinned. Under 0.12 it is dry-brushed, 0.25 is buttery and stands up, and "
        "0.8 flows a long way and lies flat.",
    ),
    "pressure": FieldText(
        "Pressure", "Widens a stroke, and digs into open paint. At 0.3 new colour sits cleanly on top."
    ),
    "opacity": FieldText(
        "Load", "How much paint: 0.1 is a stain, 0.25 half covers, 0.5 covers, and 0.9 is impasto."
    ),
    "layer": FieldText("Layer", "A layer's id or name. Higher layers cover lower ones."),
    "width": FieldText("Size", "Replaces the tool's own width. On a fill, the width of its strokes."),
    "grade": FieldText("Grade it", "Turns into another pigment, or thins away, from one side to the other."),
    "charge": FieldText("Drop in a colour", "Other colours, worked into the strokes round a point."),
    "spatter": FieldText("Spatter", "Drops flicked over the mark's shape."),
    "speed": FieldText("Speed", "Fast is thin, and skates over the weave."),
    "softness": FieldText(
        "Softness",
        "Thin the edge away over about this many units: all round, or on a fill only on the soft_toward "
        "side.",
    ),
    "ragged": FieldText(
        "Ragged", "A loose hand: strokes overshoot the path, and vary more. 0 is careful, 1 dashed off."
    ),
    "lift": FieldText(
        "Lift",
        "Wipe open paint off its layer; opacity is the strength. With water 0 it scrapes even dry paint "
        "back to the priming.",
        "Wipes open paint off this layer, as strongly as Load says.",
    ),
    "blend": FieldText(
        "Blend",
        "A clean, soft brush that melts the open paint on its layer. Run it along a seam, 50-90 wide.",
        "Melts the open paint on this layer together.",
    ),
    "handling": FieldText(
        "Handling",
        "How a fill is worked; body if omitted. broad, body and detail cover, with ever smaller "
        "strokes. glaze tints what is beneath, scumble drags broken colour over it, and blend melts it: "
        "these three also work on a stroke.",
    ),
    "angle": FieldText("Direction", "The way that a fill's strokes run, or a dab lies."),
    "roll": FieldText("Roll", "1 turns a flat tool onto its edge, and twists the hairs."),
    "aged": FieldText("Age", "In oil, yellowed varnish and cracks. 0 is fresh, 1 centuries old."),
    "paper": FieldText("Ground", "Changes how all the paint lies, old marks included."),
}

WORDING = Wording(
    fields=_FIELDS,
    paint="Oil covers: work from far to near, and from dark and thin to light and thick. One fill is many "
    "varied strokes. Paint stays open for 10 to 60 minutes by its thickness, and a brush drags any open "
    "paint on its layer. For clean colour on top, give the mark a wait of 3600 or use a higher layer.",
    wait='"damp" (half way to dry) or "dry" (nothing drags or blends).',
    set_sheet="Set the title, the shape or the ground (paper): linen, coarse burlap, smooth panel, or linen "
    "toned warm or grey. aged yellows the varnish and cracks the paint, and 0 takes that away. The marks "
    "stay.",
    manage_layers="A layer covers those below it, whenever it was painted, and finds them dry: a brush "
    "drags and blends only the paint of its own layer. A new canvas has bg, mid and top.",
    fused_with="dragged the open paint of",
    met_wet_paint="met open paint",
    mixing='Mix them by parts, as in "white:4, cobalt:1". A hex colour is ready mixed, and covers.',
    cannot_lighten="These tubes come no closer. Use the hex colour as the pigment.",
    cannot_match="These tubes come no closer. Use the hex colour as the pigment.",
    no_dark="There is no real dark. Put a few small, dark marks next to the lightest light.",
    no_light="There is no real light. Add a few thick, pale touches, on dry paint or a higher layer.",
    mud="Mud is three or more pigments greying each other. Let it dry, and restate it in one clean colour.",
    clean_brush="Clean brush",
    wait_half_way="Wait half way",
    how_to_erase="Scrapes back to the priming, through this layer and those below. To take a whole mark "
    "away, use Select.",
    how_to_charge="To work a second colour into a fill, select it.",
)

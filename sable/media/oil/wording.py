"""What the tools and the panels say when oil is on the easel, in place of what they say of watercolour."""

WORDS = {
    # Tools
    "paint": "Lay up to 500 marks in oil, in order, as one step (an undo tool then appears). Read "
    "how_to_paint "
    "first. The canvas is 1000 units wide and 700 tall unless set_sheet changed it, y down. Paint covers: "
    "work "
    "from far to near, and from dark and thin to light and thick. One fill is many varied strokes. Paint "
    "stays "
    "open for 10 to 60 minutes by its thickness, and a brush drags any open paint on its layer. For clean "
    "colour on top, give the mark a wait of 3600 or use a higher layer.",
    "wait": 'Move the clock on, at once, on every layer. Give seconds, or until "damp" (half way to dry) or '
    '"dry" (nothing drags or blends).',
    "set_sheet": "Set the title, the shape or the ground (paper): linen, coarse burlap, smooth panel, or "
    "linen "
    "toned warm or grey. aged yellows the varnish and cracks the paint, and 0 takes that away. The marks "
    "stay.",
    "manage_layers": "Add, change or delete a layer. A layer covers those below it, whenever it was painted, "
    "and "
    "finds them dry: a brush drags and blends only the paint of its own layer. A new canvas has bg, mid and "
    "top.",
    # Fields
    "fill": "true covers the shape that the path encloses with many strokes (see handling); false drags the "
    "tool "
    "along the path.",
    "brush": "round and rigger taper; flat (hog) and filbert plough furrows; fan parts into hairs; badger is "
    "soft; "
    "stippler leaves points; knife lays slabs; rag rubs in a stain. On a fill, round leaves the choice to "
    "handling.",
    "pigment": 'A tube, a hex colour, tubes by parts ("white:4, cobalt:1"), or "water" for a clean tool.',
    "water": "How much the paint is thinned. Under 0.12 it is dry-brushed, 0.25 is buttery and stands up, "
    "and 0.8 "
    "flows a long way and lies flat.",
    "pressure": "Widens a stroke, and digs into open paint. At 0.3 new colour sits cleanly on top.",
    "opacity": "How much paint: 0.1 is a stain, 0.25 half covers, 0.5 covers, and 0.9 is impasto.",
    "layer": "A layer's id or name. Higher layers cover lower ones.",
    "width": "Replaces the tool's own width. On a fill, the width of its strokes.",
    "grade": "Turns into another pigment, or thins away, from one side to the other.",
    "charge": "Other colours, worked into the strokes round a point.",
    "spatter": "Drops flicked over the mark's shape.",
    "speed": "Fast is thin, and skates over the weave.",
    "softness": "Thin the edge away over about this many units: all round, or on a fill only on the "
    "soft_toward side.",
    "ragged": "A loose hand: strokes overshoot the path, and vary more. 0 is careful, 1 dashed off.",
    "lift": "Wipe open paint off its layer; opacity is the strength. With water 0 it scrapes even dry paint "
    "back to "
    "the priming.",
    "blend": "A clean, soft brush that melts the open paint on its layer. Run it along a seam, 50-90 wide.",
    # Replies
    "fused with": "dragged the open paint of",
    "fused with wet paint": "met open paint",
    "mixing": 'Mix them by parts, as in "white:4, cobalt:1". A hex colour is ready mixed, and covers.',
    "out of reach": "These tubes come no closer. Use the hex colour as the pigment.",
    "no dark": "There is no real dark. Put a few small, dark marks next to the lightest light.",
    "no light": "There is no real light. Add a few thick, pale touches, on dry paint or a higher layer.",
    "mud": "Mud is three or more pigments greying each other. Let it dry, and restate it in one clean "
    "colour.",
    # The page
    "Water": "Thinner",
    "Paper": "Ground",
    "Clean water": "Clean brush",
    "Grade the wash": "Grade it",
    "Wait until damp": "Wait half way",
    "to lift": "Wipes open paint off this layer, as strongly as Load says.",
    "to blend": "Melts the open paint on this layer together.",
    "to erase": "Scrapes back to the priming, through this layer and those below. "
    "To take a whole mark away, use Select.",
    "to charge": "To work a second colour into a fill, select it.",
}

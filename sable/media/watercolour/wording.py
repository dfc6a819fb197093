"""What the tools and the page say of watercolour and its fields."""

from sable.media.wording import FieldText, Wording

_FIELDS = {
    "fill": FieldText(
        "Fill the shape",
        "true floods the shape that the path encloses (inner subpaths are holes); false drags the brush "
        "along it.",
    ),
    "brush": FieldText(
        "Brush",
        "round and liner taper to points, flat keeps its width, mop is broad, dry and fan break up, rake "
        "leaves fine separate strands (fur, hair, grass), and pencil draws in graphite.",
    ),
    "pigment": FieldText(
        "As text",
        'A tube, a hex colour, tubes by parts ("ultramarine:3, burnt-sienna:1"), or "water" for a clean '
        "brush.",
    ),
    "water": FieldText(
        "Water",
        "On dry paper, under 0.15 the brush skips, 0.3 is crisp and exact, 0.6 has a rim and tide marks, "
        "and over 0.75 it may bloom. 0 is dry, 1 flooded.",
    ),
    "pressure": FieldText("Pressure", "Widens a stroke. 0 is the tip, 1 the whole belly."),
    "opacity": FieldText(
        "Load",
        "Pigment load: 0.15 is a pale tint, 0.45 a mid tone. Paint only ever darkens. 0 is clear, 1 "
        "masstone.",
    ),
    "layer": FieldText("Layer", "A layer's id or name. Marks mingle only with wet paint on their own layer."),
    "width": FieldText("Size", "Replaces the brush's own width. No effect on a fill."),
    "grade": FieldText(
        "Grade the wash", "A wash that fades, or turns into another pigment, from one side to the other."
    ),
    "charge": FieldText("Drop in a colour", "A second colour dropped into the wash while it is wet."),
    "spatter": FieldText("Spatter", "Specks flicked over the mark's shape, in place of a wash."),
    "speed": FieldText("Speed", "Slow pools the paint; fast is thin and skips."),
    "softness": FieldText(
        "Softness",
        "Melt the edge over about this many units, as if the paper were damp: all round, or only on the "
        "soft_toward side. 6 takes the cut off, 20 turns a form, 50 is a cloud.",
    ),
    "ragged": FieldText(
        "Ragged",
        "A loose hand: the edge strays from the path and breaks on the tooth. 0 is careful, 1 dashed off.",
    ),
    "lift": FieldText(
        "Lift",
        "Take earlier paint off, on every layer; opacity is the strength. Stains (phthalo, the roses, "
        "alizarin, violet) resist once dry. With water 0 and opacity 1 it is a blade, which scratches "
        "crisply back to white paper through anything: for glints and whiskers, or with the dry brush for "
        "sparkle.",
        "Takes paint off, on every layer, as strongly as Load says. Roses, violet and phthalo stain, and "
        "resist.",
    ),
    "blend": FieldText(
        "Blend",
        "A damp brush with no pigment: melts every earlier edge under it, on every layer, wet or dry. Run "
        "it, 30-70 wide, along a stretch of outline to lose it. Water 0.3 is smooth and 0.9 furry.",
        "Melts the edges that you brush over, wet or dry.",
    ),
    "in_front": FieldText(
        "In front of earlier paint",
        "Paint it as if its shape had been kept as bare paper, so that no earlier paint shows through: for "
        "a sail, a lamp or a petal over a finished wash. Later paint covers it.",
    ),
    "mask": FieldText(
        "Mask",
        "Masking fluid: later paint misses this shape. It shows pale yellow until revised with peeled: true.",
        "Later paint misses this. Select it afterwards to peel it off.",
    ),
    "peeled": FieldText("Peeled off", "true rubs masking fluid off, leaving the paper it kept."),
    "salt": FieldText(
        "Salt",
        "Scatter salt over this shape: pale stars grow in wet paint on its layer.",
        "Makes pale stars in paint that is still wet on this layer.",
    ),
    "board": FieldText(
        "Tilt board", "The slope of the board. Wet washes grade downhill, bead, and if very wet run."
    ),
    "paper": FieldText("Paper", "Changes how all the paint settles, old marks included."),
}

WORDING = Wording(
    fields=_FIELDS,
    paint="Watercolour is transparent: work from light to dark and leave the whites bare. A mark stays wet "
    "for 20 to 120 s by its water, and marks that meet wet on one layer fuse with soft edges. For a crisp "
    "edge use another layer, or give the mark a wait of 120. In the page, paint also dries while you think, "
    "so put a wet-in-wet passage in one call.",
    wait='"damp" (edges only soften, and a wetter brush opens a bloom) or "dry" (new marks are crisp '
    "glazes).",
    set_sheet="Set the title, paper, shape of sheet, or the slope of the board for marks from now on. "
    "Hot-press is smooth, cold-press has tooth, rough granulates and breaks dry strokes, toned is buff, "
    'xuan bleeds along its fibres and blotting soaks up every edge. The marks stay. Or with medium "oil", '
    "start a primed canvas, and then read how_to_paint again.",
    manage_layers="A layer is one glaze: its marks mingle while wet, and lie crisp over other layers "
    "however wet those are. A new sheet has bg, mid and top.",
    fused_with="fused with",
    met_wet_paint="fused with wet paint",
    mixing='Mix them by parts, as in "ultramarine:3, burnt-sienna:1". There is no white.',
    cannot_lighten="It is out of reach, because paint only darkens: lift there first, or thin what is there.",
    cannot_match="One glaze of these tubes comes no closer. Lay two, or use the hex colour itself.",
    no_dark="There is no real dark. Put a few small marks at opacity 0.9 next to the lightest light.",
    no_light="There is no real light. Scratch out a few sparkles, with a lift at water 0.",
    mud="Mud is three or more pigments greying each other. probe it, and remove or thin one of them.",
    clean_brush="Clean water",
    wait_half_way="Wait until damp",
    how_to_erase="Scratches back to white, through every layer. To take a whole mark away, use Select.",
    how_to_charge="To drop a second colour into a wash, paint into it while it is wet, or select it.",
)

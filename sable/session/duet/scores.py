"""The duets that come with the studio, each for a landscape sheet."""

from sable.document.duet import Part, PartBrush, Score

_BLOSSOM = Score(
    title="Blossom and a bird",
    parts=(
        Part(
            name="Air",
            painter="agent",
            brief="A very pale, wet breath of blue and yellow on Ground. Let it fade into bare paper.",
            guide="M140 150C300 40 720 40 880 170C950 330 860 560 640 600C380 640 60 480 140 150Z",
        ),
        Part(
            name="Branch",
            brush=PartBrush(pigment="sepia", width=30, water=0.45, opacity=0.75),
            painter="human",
            brief="One dark, crooked bough from the left edge, in sepia. Go slowly, and change direction "
            "sharply.",
            guide="M0 560L190 500L300 430L480 410L600 330L800 290",
        ),
        Part(
            name="Twigs",
            brush=PartBrush(pigment="sepia", brush="liner", water=0.35, opacity=0.75),
            painter="human",
            brief="Flick five or six twigs off the branch. Make no two the same length.",
            guide="M190 500L230 340L200 230M300 430L360 270L430 170M600 330L650 190M480 410L620 480L760 490"
            "M800 290L890 210",
            leans_on=("Branch",),
        ),
        Part(
            name="Blossom",
            painter="agent",
            brief="Clusters of rose on the twigs where they really are: thick in one place, sparse at the "
            "tips.",
            guide="M150 250a60 55 0 1 0 120 0a60 55 0 1 0 -120 0M320 210a85 70 0 1 0 170 0a85 70 0 1 0 -170 0"
            "M670 485a55 45 0 1 0 110 0a55 45 0 1 0 -110 0",
            leans_on=("Branch", "Twigs"),
        ),
        Part(
            name="Bird",
            painter="agent",
            brief="A small bird with its feet on the branch, looking back at the blossom.",
            guide="M672 222L696 212C706 184 746 184 758 216C790 232 806 258 846 288L786 278C750 304 700 284 "
            "698 234Z",
            leans_on=("Branch",),
        ),
        Part(
            name="Falling petals",
            brush=PartBrush(pigment="permanent-rose", width=16, opacity=0.35, layer="top"),
            brief="A few pink dabs drifting down and away, or a little spatter. Stop before it is enough.",
            guide="M430 480Q520 560 500 650M780 540Q860 580 880 650",
            leans_on=("Blossom",),
        ),
    ),
)

_LAKE = Score(
    title="Evening on the lake",
    parts=(
        Part(
            name="Sky",
            brush=PartBrush(pigment="naples-yellow", fill=True, water=0.9, opacity=0.3, layer="bg"),
            painter="human",
            brief="Draw round the whole sky to flood it with yellow. While it is wet, draw round a few long "
            "clouds in rose, and the top in blue.",
            guide="M20 20H980V400H20Z",
        ),
        Part(
            name="Hills",
            painter="agent",
            brief="Two ranges in a colour taken from the sky: the far one pale, the near one darker, with "
            "trees.",
            guide="M0 300Q130 220 260 290T520 330T780 310T1000 350V400H0ZM0 350Q160 320 380 400",
            leans_on=("Sky",),
        ),
        Part(
            name="Water",
            painter="agent",
            brief="The sky's own colours upside down and a little darker. Leave a thread of paper at the "
            "shore.",
            guide="M20 408H980V680H20Z",
            leans_on=("Sky",),
        ),
        Part(
            name="Boat",
            brush=PartBrush(pigment="indigo", width=12, water=0.3, opacity=0.85, layer="top"),
            painter="human",
            brief="A small dark boat with a mast or someone rowing. Three or four strokes will do.",
            guide="M560 480Q640 498 730 476Q716 516 690 518H596Q570 510 560 480ZM650 488V340L712 464H650",
        ),
        Part(
            name="Reflections",
            painter="agent",
            brief="The boat and the hills, straight below where they really are, broken by ripples.",
            guide="M580 532H712M600 552H690M630 574H676M642 598H662M20 430H330M60 452H240",
            leans_on=("Boat", "Hills", "Water"),
        ),
        Part(
            name="Reeds",
            brush=PartBrush(pigment="olive-green", brush="rake", water=0.6, opacity=0.8, layer="top"),
            painter="human",
            brief="Quick upward strokes of dark green in the near corner, with the liner or the rake.",
            guide="M60 700Q70 600 40 520M110 700Q110 580 150 490M150 700Q160 620 210 570M220 700Q214 650 190 "
            "610",
            leans_on=("Water",),
        ),
    ),
)

_JUG = Score(
    title="Flowers in a jug",
    parts=(
        Part(
            name="Jug",
            brush=PartBrush(pigment="cobalt", fill=True, opacity=0.25),
            painter="human",
            brief="Draw round a jug to flood it with pale blue, then add a handle with Stroke. Lopsided is "
            "better than neat.",
            guide="M420 400L440 430C390 500 390 590 440 630H560C610 590 610 500 560 430L570 400Z"
            "M572 440C670 420 670 550 596 560",
        ),
        Part(
            name="Stems",
            brush=PartBrush(pigment="sap-green", brush="liner", water=0.4, layer="top"),
            painter="human",
            brief="Five thin green stems out of the jug, leaning different ways. Let one droop.",
            guide="M480 400Q440 290 350 220M495 400Q490 250 460 130M510 400Q550 270 620 180"
            "M530 400Q640 280 730 330M465 400Q380 330 290 370",
            leans_on=("Jug",),
        ),
        Part(
            name="Flowers",
            painter="agent",
            brief="A head at the end of each stem, wherever it ended: one large and open, the rest turned "
            "away.",
            guide="M280 210a70 62 0 1 0 140 0a70 62 0 1 0 -140 0M415 115a45 40 0 1 0 90 0a45 40 0 1 0 -90 0"
            "M570 170a55 50 0 1 0 110 0a55 50 0 1 0 -110 0",
            leans_on=("Stems",),
        ),
        Part(
            name="Leaves",
            brush=PartBrush(pigment="sap-green:3, indigo:1", width=34, opacity=0.55),
            brief="Single strokes of a round brush, pulled out from the stems. Crowd some dark ones at the "
            "rim.",
            guide="M470 370Q410 350 380 300M520 370Q590 360 620 310M500 330Q530 280 520 230",
            leans_on=("Stems",),
        ),
        Part(
            name="Light and shadow",
            painter="agent",
            brief="Light from the left: turn the jug with a shadow within it, and cast another across the "
            "table.",
            guide="M140 590H880M560 630Q720 650 820 610Q700 580 590 590",
            leans_on=("Jug",),
        ),
    ),
)

SCORES = {"blossom": _BLOSSOM.checked(), "lake": _LAKE.checked(), "jug": _JUG.checked()}

"""What the original Sable (github.com/Surbee001/sable) took, to compare with.

Its renderer alone, with textures already built, in Chromium 156 on two cores with no GPU. Each figure is a
median of three in milliseconds, except that of revising in full3000, which is one run.
"""

from typing import NamedTuple

CREDIT = "github.com/Surbee001/sable"

CALIBRATION_MS = 54
"""What the loop below took in the same page."""
CALIBRATION = """() => {
  const start = performance.now();
  let x=1,s=0; for(let i=0;i<2e7;i++){x=(Math.imul(x,1664525)+1013904223)|0; s+=Math.sqrt(x>>>8)}
  window.sink=s
  return performance.now() - start;
}"""


class Figures(NamedTuple):
    render_1x: float
    render_2x: float
    edit: float
    """Revising or undoing one mark, with the reply's image."""


FIGURES = {
    "study20": Figures(716, 995, 2_137),
    "sketch200": Figures(1_946, 3_398, 5_775),
    "portrait900": Figures(7_614, 12_690, 20_439),
    "full3000": Figures(18_934, 34_149, 48_337),
}

"""What the original Sable (github.com/Surbee001/sable) took, to compare with.

This is its renderer alone, with textures already built, in Chromium 156 on two cores with no GPU.
Each figure is a median of three.
"""

CREDIT = "github.com/Surbee001/sable"

CALIBRATION_MS = 54
"""What the loop below took in the same page."""
CALIBRATION = """() => {
  const start = performance.now();
  let x=1,s=0; for(let i=0;i<2e7;i++){x=(Math.imul(x,1664525)+1013904223)|0; s+=Math.sqrt(x>>>8)}
  window.sink=s
  return performance.now() - start;
}"""

RENDER_MS = {
    ("study20", 1): 716,
    ("study20", 2): 995,
    ("sketch200", 1): 1_946,
    ("sketch200", 2): 3_398,
    ("portrait900", 1): 7_614,
    ("portrait900", 2): 12_690,
    ("full3000", 1): 18_934,
    ("full3000", 2): 34_149,
}
"""The original's time to render, by scene and scale."""

"""Paths, outlines and their coverage of a grid. Points are complex numbers, x + iy, with y down."""

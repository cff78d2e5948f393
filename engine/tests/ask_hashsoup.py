"""For each line of input, a symmetry and a seed, prints the cells of lifelib's soup."""

import sys

import lifelib

tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
for line in sys.stdin:
    cells = tree.hashsoup("b3s23", *line.split()).coords()
    print("=", *(f"{x},{y}" for x, y in cells - cells.min(axis=0)))

"""For each line of input, an apgcode or RLE, prints lifelib's period, dx, dy and apgcode."""

import sys

import lifelib

tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
for line in sys.stdin:
    pattern = tree.pattern(line.strip())
    width, height = pattern.getrect()[2:]
    # lifelib has no limit, and takes minutes over what Catagolue calls oversized.
    print("=", pattern.period, *pattern.displacement, pattern.apgcode if width * height < 50_000 else "ov")

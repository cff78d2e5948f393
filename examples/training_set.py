"""Makes a training set of boards and their successors: python examples/training_set.py [URL [FILE]]"""

import io
import json
import sys
from urllib.request import urlopen

import numpy as np

server = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"
# A test set would have another text as its seed. Numbers that are near each other share most of their boards.
soups = {"random": {"density": [0.3, 0.4, 0.5], "seed": "train"}, "count": 2000, "width": 25, "height": 25}

# Five generations take the noise out of a soup.
with urlopen(f"{server}/batch?topology=torus&generations=5,6&format=npy", json.dumps(soups).encode()) as response:
    boards = np.load(io.BytesIO(response.read()))
inputs, targets = boards[:, 0], boards[:, 1]

block = sum(np.roll(inputs, (dy, dx), (1, 2)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
assert np.array_equal(targets, (block == 3) | (block == 4) & (inputs == 1))
np.savez_compressed(sys.argv[2] if len(sys.argv) > 2 else "life.npz", inputs=inputs, targets=targets)
print("saved inputs and targets of", inputs.shape)

"""Steps a numpy array on the server: python examples/numpy_step.py [URL]"""

import base64
import json
import sys
from urllib.request import urlopen

import numpy as np
from numpy.typing import NDArray

Board = NDArray[np.uint8]


def step(server: str, board: Board, generations: int) -> list[Board]:
    """The next boards on a torus. `packed` is a twelfth of the size of a JSON matrix."""
    height, width = board.shape
    request = {
        "packed": base64.b64encode(np.packbits(board, axis=1).tobytes()).decode(),
        "width": width,
        "height": height,
        "topology": "torus",
        "generations": generations,
    }
    with urlopen(f"{server}/step", json.dumps(request).encode()) as response:
        boards = json.load(response)["boards"]
    packed = (np.frombuffer(base64.b64decode(each["packed"]), np.uint8) for each in boards)
    return [np.unpackbits(rows.reshape(height, -1), axis=1, count=width) for rows in packed]


if __name__ == "__main__":
    soup = np.random.default_rng(1).integers(0, 2, (100, 150), dtype=np.uint8)
    boards = step(sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080", soup, 10)

    block = sum(np.roll(soup, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    assert np.array_equal(boards[0], (block == 3) | (block == 4) & (soup == 1))
    print("populations:", [int(board.sum()) for board in boards])

"""Times POST /batch from a Python client beside numpy: batch.py ADDRESS GENERATIONS.

Prints a line a round, with the seconds of the service, of numpy, and of numpy on packed bits.
"""

import io
import sys
import time
from typing import cast
from urllib.request import Request, urlopen

import numpy as np
from numpy.typing import NDArray

Boards = NDArray[np.uint8]
Rows = NDArray[np.uint32]


def service(boards: Boards, generations: int) -> Boards:
    """`np.save` and `np.load` on bytes in memory would copy the boards three times more."""
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(boards))
    url = f"http://{sys.argv[1]}/batch?topology=torus&format=packed&generations={generations}"
    length = {"Content-Length": str(header.tell() + boards.nbytes)}
    with urlopen(Request(url, [header.getvalue(), cast(bytes, boards.data)], length)) as response:
        packed = np.lib.format.read_array(response)
    # The width is a multiple of 8, so no axis is needed, and without one it is several times as fast.
    return np.unpackbits(packed).reshape(boards.shape)


def four_rolls(boards: Boards, generations: int) -> Boards:
    for _ in range(generations):
        columns = boards + np.roll(boards, 1, 1) + np.roll(boards, -1, 1)
        neighbours = columns + np.roll(columns, 1, 2) + np.roll(columns, -1, 2) - boards
        boards = ((neighbours | boards) == 3).view(np.uint8)
    return boards


def add(a: Rows, b: Rows, c: Rows) -> tuple[Rows, Rows]:
    half = a ^ b
    return half ^ c, a & b | half & c


def packed_bits(boards: Boards, generations: int) -> Boards:
    """A row of 32 cells is one word."""
    rows: Rows = np.packbits(boards, bitorder="little").view(np.uint32).reshape(-1, 32)
    one, last = np.uint32(1), np.uint32(31)
    for _ in range(generations):
        left: Rows = rows << one | rows >> last
        right: Rows = rows >> one | rows << last
        ones, twos = add(left, rows, right)
        odd, carry = add(np.roll(ones, 1, 1), np.roll(ones, -1, 1), left ^ right)
        two, four = add(np.roll(twos, 1, 1), np.roll(twos, -1, 1), left & right)
        rows = (odd | rows) & (two ^ carry) & ~four
    return np.unpackbits(rows.view(np.uint8), bitorder="little").reshape(boards.shape)


def main(generations: int) -> None:
    boards = np.random.default_rng(1).integers(0, 2, (10_000, 32, 32), dtype=np.uint8)
    for _ in range(21 if generations == 1 else 5):
        answers, times = [], []
        for step in (service, four_rolls, packed_bits):
            start = time.perf_counter()
            answers.append(step(boards, generations))
            times.append(time.perf_counter() - start)
        assert all(np.array_equal(answer, answers[0]) for answer in answers)
        print(*times)


if __name__ == "__main__":
    main(int(sys.argv[2]))

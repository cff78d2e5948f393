"""Runs a Python peer: peers.py PEER [FILE GENERATIONS]. Prints the population and the seconds."""

import gzip
import importlib
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path


def numpy_torus(file: Path) -> Callable[[int], int]:
    """A square torus, a byte a cell, from packed rows."""
    import numpy as np

    cells = np.unpackbits(np.fromfile(file, np.uint8))
    start = cells.reshape(-1, round(cells.size**0.5))

    def run(generations: int) -> int:
        board = start
        for _ in range(generations):
            padded = np.pad(board, 1, "wrap")
            columns = padded[:-2] + padded[1:-1] + padded[2:]
            neighbours = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] - board
            board = ((neighbours | board) == 3).view(np.uint8)
        return int(board.sum())

    return run


def lifelib_plane(file: Path) -> Callable[[int], int]:
    """lifelib's HashLife, which counts reading the file as the other programs do."""
    tree = importlib.import_module("lifelib").load_rules("b3s23").lifetree(memory=2000, n_layers=1)
    text = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()

    def run(generations: int) -> int:
        with tempfile.NamedTemporaryFile(suffix=".mc" if text.startswith(b"[M2]") else ".rle") as plain:
            plain.write(text)
            plain.flush()
            return int(tree.load(plain.name)[generations].population)

    return run


def lifelib_soups(file: Path) -> Callable[[int], int]:
    """After a line with the rule, each soup is a line with its own number of generations, and its RLE."""
    rule, soups = file.read_text().split("\n", 1)
    tree = importlib.import_module("lifelib").load_rules(rule.lower().replace("/", "")).lifetree(n_layers=1)

    def population(soup: str) -> int:
        generations, *lines = soup.split("\n")
        cells = "".join(line for line in lines if not line.startswith(("#", "x")))
        return int(tree.pattern(f"{cells}!")[int(generations)].population)

    return lambda _: sum(population(soup) for soup in soups.split("!\n")[:-1])


def main(peer: str, file: str = "", generations: str = "") -> None:
    if not file:
        module = importlib.import_module(peer)
        # Only asked whether the peer works. lifelib compiles itself on first use.
        if peer == "lifelib":
            module.load_rules("b3s23")
        return
    run = {"numpy": numpy_torus, "lifelib": lifelib_plane, "lifelib-soups": lifelib_soups}[peer](Path(file))
    start = time.perf_counter()
    population = run(int(generations))
    print(f"\n{population} {time.perf_counter() - start}")


if __name__ == "__main__":
    main(*sys.argv[1:])

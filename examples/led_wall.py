"""Drives an LED wall that never goes dark: python examples/led_wall.py [URL [FRAMES]]"""

import itertools
import json
import sys
import time
from urllib.error import HTTPError
from urllib.request import urlopen

WIDTH, HEIGHT = 64, 32
WALL = {"id": "wall", "random": {}, "width": WIDTH, "height": HEIGHT, "rate": 15, "reseed": True, "ttl_seconds": 0}


def show(frame: bytes) -> None:
    """Put your panel's driver here. A row is WIDTH / 8 bytes, with its leftmost LED in the top bit."""
    bits = "".join(f"{byte:08b}" for byte in frame).translate(str.maketrans("01", " #"))
    print("\x1b[H" + "\n".join(bits[start : start + WIDTH] for start in range(0, len(bits), WIDTH)))


def run(server: str, frames: int) -> None:
    seen = ""
    for _ in range(frames) if frames else itertools.count():
        try:
            # A long poll, which answers as soon as there is a later board.
            with urlopen(f"{server}/sessions/wall/board.bin?{seen}", timeout=30) as answer:
                seen = f"after_revision={answer.headers['Life-Revision']}&after={answer.headers['Life-Generation']}"
                show(answer.read())
        except OSError as error:
            seen = ""
            if isinstance(error, HTTPError) and error.code == 404:
                urlopen(f"{server}/sessions?format=none", json.dumps(WALL).encode()).close()
            else:
                time.sleep(1)


if __name__ == "__main__":
    run(sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080", int(sys.argv[2]) if len(sys.argv) > 2 else 0)

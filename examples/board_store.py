"""The classic back end: store a board, give the state N away, and give its final state.

python examples/board_store.py [URL]
"""

import json
import sys
from typing import Any
from urllib.request import urlopen

Board = list[list[int]]

server = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"


def post(path: str, fields: dict[str, Any]) -> Any:
    with urlopen(server + path, json.dumps(fields).encode()) as response:
        return json.load(response)


def store(board: Board) -> str:
    """A session that is paused and kept for good is a stored board."""
    session = post("/sessions", {"board": board, "topology": "bounded", "paused": True, "ttl_seconds": 0})
    return str(session["id"])


def state_after(board_id: str, generations: int) -> Board:
    answer = post("/step", {"from": board_id, "generations": generations, "last_only": True})
    return list(answer["boards"][0]["board"])


def final_state(board_id: str, attempts: int) -> Board:
    """The board from which it only repeats."""
    fate = post("/analyze", {"from": board_id, "max_generations": attempts, "format": "matrix"})
    if fate["kind"] == "unknown":
        raise ValueError(f"it has not settled after {attempts} generations")
    return list(fate["final"]["board"])


glider = store([[0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 0]])
assert state_after(glider, 4) == [[0, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0, 1, 1, 1]]
# It ends as a block in the corner.
assert final_state(glider, 100) == [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 1, 1], [0, 0, 1, 1]]
print("stored, stepped and finished the board", glider)

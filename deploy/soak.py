"""A mixed load on a server of your own: soak.py PORT PID [SECONDS]. Prints its answers and its memory by minute."""

import gzip
import json
import random
import socket
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

PORT, PID = int(sys.argv[1]), sys.argv[2]
START = time.monotonic()
END = START + float(sys.argv[3] if len(sys.argv) > 3 else 300)
BOMB = gzip.compress(b" " * (200 << 20))
MATRIX = b"[" + b",".join([b"[" + b"0,1," * 2047 + b"0,1]"] * 4096) + b"]"


def call(method: str, path: str, body: bytes = b"") -> tuple[int, bytes]:
    connection = HTTPConnection("127.0.0.1", PORT, timeout=90)
    try:
        connection.request(method, path, body)
        response = connection.getresponse()
        start = response.read(1 << 16)
        while response.read(1 << 20):
            pass
        return response.status, start
    finally:
        connection.close()


def soup(side: int, **fields: object) -> bytes:
    return json.dumps({"random": {"seed": random.randrange(10**6)}, "width": side, "height": side, **fields}).encode()


def abandon(method: str, path: str, body: bytes, read_for: float) -> str:
    """Sends a request, reads for a while, stalls, and leaves."""
    with socket.create_connection(("127.0.0.1", PORT), timeout=90) as connection:
        # Else a refusal would leave the connection open and silent.
        head = f"{method} {path} HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: {len(body)}\r\n\r\n"
        connection.sendall(head.encode() + body)
        until = time.monotonic() + read_for
        while time.monotonic() < until and connection.recv(1 << 20):
            pass
        time.sleep(1)
    return "left"


def act(kind: str, session: str) -> object:
    """Does one thing of that kind, and returns the status."""
    if kind == "small":
        return call("POST", "/step", b"[[0,1,0],[0,0,1],[1,1,1]]")[0]
    if kind == "huge":
        plane = soup(2048, topology="plane", algorithm="hashlife", generations=3000, last_only=True, format="none")
        packed = soup(random.choice([4096, 8192, 16384]), generations=50, last_only=True, format="packed")
        return call("POST", "/step", random.choice([MATRIX, plane, packed]))[0]
    if kind == "malformed":
        return call("POST", "/step", random.choice([BOMB, MATRIX[:99999], random.randbytes(999), b"9" * 12 + b"o!"]))[0]
    if kind == "abandoned":
        return abandon("POST", "/step", random.choice([soup(4096), soup(4096, generations=10**9, last_only=True)]), 0)
    if kind == "stream":
        return abandon("GET", f"{session}/events?format=packed", b"", 5)
    if kind == "edit":
        return call("POST", f"{session}/cells?format=none", b"bo$2bo$3o!")[0]
    return call("GET", session)[0]


def client(kind: str, sessions: list[str]) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    while time.monotonic() < END:
        try:
            outcome = act(kind, random.choice(sessions))
        except ConnectionError:
            outcome = "reset"
        outcomes[f"{kind} {outcome}"] += 1
        time.sleep(0.5 if kind in ("huge", "malformed") else 0.05)
    return outcomes


def resident_mebibytes() -> int:
    return int(Path(f"/proc/{PID}/status").read_text().split("VmRSS:")[1].split()[0]) >> 10


def main() -> None:
    created = (call("POST", "/sessions?format=none", soup(random.choice([64, 256, 1024]), rate=60)) for _ in range(200))
    sessions = [f"/sessions/{json.loads(answer)['id']}" for _, answer in created]
    kinds = Counter(small=4, huge=3, malformed=1, abandoned=2, stream=30, edit=1, poll=4)
    minutes: dict[int, list[int]] = {}
    with ThreadPoolExecutor(kinds.total()) as pool:
        clients = [pool.submit(client, kind, sessions) for kind in kinds.elements()]
        while time.monotonic() < END:
            minutes.setdefault(int(time.monotonic() - START) // 60, []).append(resident_mebibytes())
            time.sleep(0.1)
    print(dict(sorted(sum((each.result() for each in clients), Counter[str]()).items())))
    for minute, samples in minutes.items():
        print(
            f"minute {minute + 1}: least {min(samples)}, median {sorted(samples)[len(samples) // 2]}, most {max(samples)} MiB"
        )
    lost = sum(call("GET", f"{session}?format=none")[0] != 200 for session in sessions)
    print(f"afterwards: {resident_mebibytes()} MiB, {lost} of {len(sessions)} sessions lost")
    sys.exit(lost > 0)


if __name__ == "__main__":
    main()

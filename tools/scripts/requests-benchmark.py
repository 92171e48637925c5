#!/usr/bin/env python3
"""Times `yueqi analyse --json` on requests of one node each, so that all of the time is overhead. For Linux.

requests-benchmark.py [YUEQI [REQUESTS]]   by default build/yueqi and 100000
"""
import json
import os
import subprocess
import sys
import threading
import time

program = sys.argv[1] if len(sys.argv) > 1 else "build/yueqi"
count = int(sys.argv[2]) if len(sys.argv) > 2 else 100_000
server = subprocess.Popen([program, "analyse", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
moves = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7".split()


def send(numbers):
    for number in numbers:
        request = {"id": number, "moves": moves[: number % (len(moves) + 1)], "nodes": 1}
        server.stdin.write(json.dumps(request).encode() + b"\n")
    server.stdin.flush()


def receive():
    row = server.stdout.readline()
    if b'"bestmove":"' not in row:
        sys.exit(f"no move in {row}")


def cpu_seconds():
    with open(f"/proc/{server.pid}/stat") as file:
        return sum(map(int, file.read().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def megabytes():
    with open(f"/proc/{server.pid}/statm") as file:
        return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


trips = []
for number in range(1000):
    start = time.perf_counter()
    send([number])
    receive()
    trips.append(time.perf_counter() - start)
print(f"one at a time: median {1000 * sorted(trips)[len(trips) // 2]:.2f} ms from request to answer")

before = cpu_seconds()
threading.Thread(target=send, args=[range(count)]).start()
for done in range(1, count + 1):
    receive()
    if done in (count // 10, count // 2, count):
        print(f"after {done} requests: {megabytes():.1f} MB")
print(f"all at once: {1000 * (cpu_seconds() - before) / count:.2f} ms of CPU a request")
server.stdin.close()
sys.exit(server.wait())

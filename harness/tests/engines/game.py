"""A runner that speaks the protocol. Its arguments name the ways in which it misbehaves."""

import json
import os
import socket
import struct
import subprocess
import sys
import time

QUIRKS = sys.argv[1:]
ADDRESS = ("127.0.0.1", int(os.environ["SUREFOOT_PORT"]))
FIELDS = [{"name": "x"}, {"name": "y"}, {"name": "vy"}] + [
    {"name": name, "kind": "flag"} for name in ("on_floor", "dead", "finished")
]
# Outlasts a restart, as a static variable does.
starts = 0


def number(digits):
    return struct.unpack(">d", bytes.fromhex(digits))[0]


def describe():
    features = ["snapshots"] if "snapshots" in QUIRKS else []
    if "no-restart" not in QUIRKS:
        features.append("restart")
    roles = {field["name"]: field["name"] for field in FIELDS}
    return {
        "name": "runner",
        "buttons": ["left", "right", "jump"],
        "axes": ["right-strength"],
        "params": [{"key": "run.Speed", "value": 2}, {"key": "jump.speed", "value": 10}],
        "roles": {**roles, "left": "left", "right": "right", "jump": "jump"},
        "features": features,
    }


def fresh_row():
    global starts
    starts += 1
    return [starts - 1.0 if "leaks" in QUIRKS else 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]


def step(row, params, buttons, strength):
    """The floor has a pit from 40 to 70, and the finish is at 120."""
    x, y, vy, on_floor, dead, finished = row
    if dead or finished:
        return row
    if buttons & 2:
        x += params["run.speed"] * (strength / 10000 or 1)
    vy = -params["jump.speed"] if buttons & 4 and on_floor else vy + 1
    y += vy
    on_floor = y >= 0
    if on_floor:
        y = vy = 0.0
    return [x, y, vy, float(on_floor), float(on_floor and 40 < x < 70), float(x >= 120)]


def holds(condition, row):
    equal = row[condition["column"]] == number(condition["value"])
    return equal == (condition["is"] == "=")


def play(rollout, row, params):
    rows = [row]
    for ticks, buttons, strength in rollout["inputs"]:
        for _ in range(ticks):
            rows.append(step(rows[-1], params, buttons, strength))
            if any(holds(c, rows[-1]) and not holds(c, rows[-2]) for c in rollout.get("until", [])):
                return rows
    return rows


def misbehave():
    print("the last words", flush=True)
    if "hangs" in QUIRKS:
        child = subprocess.Popen(["sleep", "600"])
        with open("pids.tmp", "w") as file:
            file.write(f"{os.getpid()} {child.pid}")
        os.rename("pids.tmp", "pids")
        time.sleep(600)
    if "crashes" in QUIRKS:
        os.abort()
    if "quits" in QUIRKS:
        sys.exit(0)


def serve(connection):
    stream = connection.makefile("rb")

    def reply(message, rows=()):
        text = json.dumps(message).encode()
        data = b"".join(struct.pack("<6d", *row) for row in rows)
        connection.sendall(struct.pack("<II", len(text), len(data)) + text + data)

    snapshots = {}
    while header := stream.read(8):
        text, _level = (stream.read(size) for size in struct.unpack("<II", header))
        request = json.loads(text)
        if request["op"] == "hello":
            reply({"protocol": 2 if "newer" in QUIRKS else 1})
        elif request["op"] == "describe":
            reply({} if "nameless" in QUIRKS else describe())
        elif request["op"] == "start":
            if starts == 0:
                with open("processes", "a") as file:
                    file.write("+")
            params = {key: number(value) for key, value in request["params"].items()}
            row = fresh_row()
            reply({"error": "no such thing"} if "refuses" in QUIRKS else {"fields": FIELDS})
        else:
            misbehave()
            for rollout in request["rollouts"]:
                if "from" in rollout:
                    row = fresh_row() if rollout["from"] == "start" else snapshots[rollout["from"]]
                rows = play(rollout, row, params)
                row = snapshots[rollout.get("keep")] = rows[-1]
                reply({}, rows[1:] if "short" in QUIRKS else rows if rollout["rows"] else ())


def main():
    strangers = []
    if "strangers" in QUIRKS:
        strangers = [socket.create_connection(ADDRESS) for _ in range(2)]
        strangers[0].sendall(b"0" * 32)
    connection = socket.create_connection(ADDRESS)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(os.environ["SUREFOOT_TOKEN"].encode())
    if strangers and strangers[0].recv(1):
        sys.exit("a stranger was answered")
    serve(connection)


main()

"""A client with every feature but `play`. Its argument names one fault to plant."""

import copy
import json
import operator
import os
import socket
import struct
import sys
import time

FAULT = sys.argv[1]
FIELDS = [
    {"name": "x"},
    {"name": "luck"},
    {"name": "held", "kind": "set", "names": ["left", "right", "jump"]},
    {"name": "dead", "kind": "flag"},
]
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
SPEED = 1.1


def number(digits):
    return struct.unpack(">d", bytes.fromhex(digits))[0]


def holds(condition, row):
    cell, value = row[condition["column"]], number(condition["value"])
    tolerance = 0 if FAULT == "no-tolerance" else number(condition["tolerance"])
    if FAULT == "rounds-values":
        cell, value = round(cell, 9), round(value, 9)
    match condition["is"]:
        case "=":
            return abs(cell - value) <= tolerance
        case "!=":
            return abs(cell - value) > tolerance
        case "has":
            return cell == value if FAULT == "has-is-equal" else int(value) & ~int(cell) == 0
        case "<=" if FAULT == "strict-less":
            return cell < value
    return ORDERINGS[condition["is"]](cell, value)


class Client:
    def __init__(self):
        self.connection = socket.create_connection(("127.0.0.1", int(os.environ["SUREFOOT_PORT"])))
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection.sendall(os.environ["SUREFOOT_TOKEN"].encode())
        self.inbox = b""
        self.origin = 0.0
        self.seed = None
        self.snapshots = {}

    def read(self, size):
        while len(self.inbox) < size:
            more = self.connection.recv(1 << 16)
            if not more:
                time.sleep(600 if FAULT == "lingers" else 0)
                sys.exit()
            self.inbox += more
            if FAULT == "reads-once" and size == 8:
                break
        taken, self.inbox = self.inbox[:size], self.inbox[size:]
        return taken

    def send(self, message, data=b""):
        text = json.dumps(message).encode()
        self.connection.sendall(struct.pack("<II", len(text), len(data)) + text + data)

    def serve(self):
        while True:
            sizes = struct.unpack("<II", self.read(8))
            if FAULT == "small-buffer":
                assert sum(sizes) < 1 << 16
            request, data = json.loads(self.read(sizes[0])), self.read(sizes[1])
            if FAULT == "drops-rest":
                self.inbox = b""
            if answer := getattr(self, "on_" + request["op"], None):
                answer(request, data)
            else:
                self.send({} if FAULT == "takes-any-op" else {"error": "unknown op"})

    def on_hello(self, _request, _data):
        self.send({} if FAULT == "no-version" else {"protocol": 1})

    def on_describe(self, _request, _data):
        if FAULT == "describing-moves":
            self.origin = 1.0
        self.send({
            "name": "dot",
            "buttons": ["left", "right", "Jump" if FAULT == "capital-button" else "jump"],
            "params": [{"key": "speed", "value": SPEED}],
            "roles": {"x": "x", "dead": "luck" if FAULT == "wrong-role" else "dead",
                      "left": "left", "right": "right"},
            "features": ["restart", "snapshots", "draw", "levels", "blockouts", "audit", "timing"],
        })

    def on_level(self, request, _data):
        if FAULT == "changing-level":
            request["process"] = os.getpid()
        if FAULT == "ignores-goal":
            request.pop("goal", None)
        self.send({}, json.dumps(request).encode())

    def on_blockout(self, request, _data):
        self.send({}, b"" if FAULT == "one-blockout" else json.dumps(request).encode())

    def on_start(self, request, _data):
        if FAULT == "refuses-keys":
            assert set(request) == {"op", "params", "seed", "audit"}
        sent = {} if FAULT == "ignores-params" else request["params"]
        self.speed = number(sent["speed"]) if sent else SPEED
        if FAULT == "float32-params" and sent:
            self.speed = struct.unpack("f", struct.pack("f", self.speed))[0]
        if self.seed is None or FAULT != "keeps-first-seed":
            self.seed = int(request["seed"])
        if FAULT == "signed-seed":
            struct.pack("q", self.seed)
        self.restart()
        self.send({"fields": FIELDS})

    def restart(self):
        luck = (os.getpid() if FAULT == "unseeded" else self.seed) % 65521
        self.game = {"x": self.origin, "luck": luck, "held": 0}

    def step(self, buttons):
        game = self.game
        buttons = 0 if FAULT == "ignores-inputs" else buttons
        game["x"] += self.speed * (bool(buttons & 2) - bool(buttons & 1))
        game["luck"] = (game["luck"] * 75 + 74 + (buttons & ~game["held"])) % 65521
        game["held"] = buttons

    def observe(self):
        return [self.game["x"], self.game["luck"], self.game["held"], FAULT == "bad-flag" and 2]

    def play(self, rollout):
        rows = [self.observe()]
        if FAULT == "forgets-held":
            self.game["held"] = 0
        until = rollout.get("until", [])[: 1 if FAULT == "first-condition" else None]
        for ticks, buttons in rollout["inputs"]:
            for _ in range(ticks):
                self.step(buttons)
                rows.append(self.observe())
                if any(holds(c, rows[-1]) and (FAULT == "no-turning" or not holds(c, rows[-2]))
                       for c in until):
                    return rows
        return rows

    def release(self, request):
        for slot in request.get("release", []):
            self.snapshots.pop(slot, None)

    def on_run(self, request, _data):
        self.release(request)
        for rollout in request["rollouts"][:: -1 if FAULT == "reversed" else 1]:
            if rollout.get("from") == "start":
                x = self.game["x"]
                self.restart()
                self.game["x"] = x if FAULT == "leaky-restart" else self.game["x"]
            elif "from" in rollout and (rollout["from"] or FAULT != "no-snapshot-0"):
                saved = self.snapshots[rollout["from"]]
                self.game = saved if FAULT == "shared-snapshot" else copy.copy(saved)
            if request.get("timed"):
                if FAULT != "timing-skips-ticks":
                    self.play(rollout)
                self.send({"seconds": -1 if FAULT == "negative-time" else 0.001})
                continue
            rows = self.play(rollout)[FAULT == "no-first-row":]
            if "keep" in rollout:
                self.snapshots[rollout["keep"]] = copy.copy(self.game)
            data = b"".join(struct.pack("<4d", *row) for row in rows)
            self.send({}, data if rollout["rows"] or FAULT == "always-rows" else b"")
        if FAULT == "late-release":
            self.release(request)

    def on_draw(self, _request, _data):
        if FAULT == "drawing-moves":
            self.game["luck"] += 1
        look = "wall" if FAULT == "unknown-look" else "solid"
        self.send({"figures": [{"look": look, "points": [0, 0, 8, 0, 8, 8]}]})

    def on_audit(self, _request, _data):
        state = os.getpid() if FAULT == "changing-audit" else self.game["luck"]
        self.send({"parts": ["dot"]}, struct.pack("<3I", 1, 0, state))


if FAULT != "never-connects":
    Client().serve()

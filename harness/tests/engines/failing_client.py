"""A client whose game counts its ticks. On tick argv[2], it fails in the way that argv[1] names."""

import json
import os
import socket
import struct
import sys
import time
import traceback

FAILURE, FAILING_TICK = sys.argv[1], int(sys.argv[2])
CONNECTION = socket.create_connection(("127.0.0.1", int(os.environ["SUREFOOT_PORT"])))


def framed(text, data=b""):
    return struct.pack("<II", len(text), len(data)) + text + data


def send(message, data=b""):
    CONNECTION.sendall(framed(json.dumps(message).encode(), data))


def divide(depth):
    return divide(depth - 1) if depth else 1 / 0


def fail():
    with open("failures", "a") as file:
        file.write("+")
        is_first = file.tell() == 1
    match FAILURE:
        case "raises" | "raises-untold" | "dies":
            divide(2)
        case "aborts" | "aborts-rewound":
            os.abort()
        case "aborts-once" if is_first:
            os.abort()
        case "leaves-child":
            if os.fork() == 0:
                time.sleep(600)
            os._exit(3)
        case "prints" | "prints-and-quits":
            os.write(1, b"\xff\xfe\x00" * 3_000_000 + b"\n\x1b[2J\xff end\n")
            if FAILURE == "prints-and-quits":
                sys.exit(4)
        case "hangs":
            time.sleep(600)
        case "busy":
            while True:
                send({"busy": True})
                time.sleep(0.01)
        case "huge":
            CONNECTION.sendall(b"\xff" * 8)
        case "deep":
            CONNECTION.sendall(framed(b'{"warnings":' + b"[" * 500_000 + b"]" * 500_000 + b"}"))
        case "malformed":
            CONNECTION.sendall(framed(b"{oops}"))
        case "cut":
            CONNECTION.sendall(framed(b"{}", bytes(64))[:-1])
            sys.exit(5)


def serve():
    stream = CONNECTION.makefile("rb")
    tick, snapshots, is_rewound = 0, {}, False
    while header := stream.read(8):
        text, _level = (stream.read(size) for size in struct.unpack("<II", header))
        request = json.loads(text)
        if request["op"] != "run":
            tick = 0
            send({"protocol": 1, "name": "counter", "buttons": ["a"], "fields": [{"name": "x"}],
                  "features": ["restart", "snapshots"]})
        for rollout in request.get("rollouts", []):
            is_rewound = is_rewound or "from" in rollout
            first = tick = snapshots[rollout["from"]] if "from" in rollout else tick
            for _ in range(sum(hold[0] for hold in rollout["inputs"])):
                tick += 1
                try:
                    if tick == FAILING_TICK and (FAILURE != "aborts-rewound" or is_rewound):
                        fail()
                except ZeroDivisionError:
                    if FAILURE == "dies":
                        raise
                    told = {"tick": tick} if FAILURE == "raises" else {}
                    return send({"error": traceback.format_exc(), **told})
            snapshots[rollout.get("keep")] = tick
            rows = b"".join(struct.pack("<d", x) for x in range(first, tick + 1))
            reply = framed(b"{}", rows if rollout["rows"] else b"")
            is_doubled = FAILURE == "doubles" and first < FAILING_TICK <= tick
            CONNECTION.sendall(reply * (2 if is_doubled else 1))


CONNECTION.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
CONNECTION.sendall(os.environ["SUREFOOT_TOKEN"].encode())
serve()

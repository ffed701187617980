"""A dot that moves right. dot.lua is the same game. QUIRK names what is unusual about it."""

import os
import random
import sys
import threading
import time

QUIRK = os.environ.get("QUIRK")
# A tick takes its speed in 1024ths of a second, and observing takes a second.
clock = {"now": 0.0}
if QUIRK == "fakes-the-clock":
    time.perf_counter = lambda: clock["now"]

import surefoot  # noqa: E402

TUNING = {"run": {"SPEED": 2, "backwards": False}, "echo": 0.1}
dot = {"x": 0.0, "y": 0.0, "ticks": 0, "roll": 0.0, "jumping": False}


def misbehave():
    if QUIRK == "raises":
        raise RuntimeError("no such tile \udcff")
    if QUIRK == "raises-in-a-thread":
        worker = threading.Thread(target=lambda: 1 / 0)
        worker.start()
        worker.join()
    if QUIRK == "quits":
        sys.exit(0)
    while QUIRK == "hangs":
        pass


def start(level):
    if QUIRK == "raises-in-start":
        raise RuntimeError("no such level")
    dot.update(x=float(level or 0), y=0.0, ticks=0, roll=0.0, jumping=False)


def step(keys):
    dot["ticks"] += 1
    dot["x"] += keys["right"] * TUNING["run"]["SPEED"] * (-1 if TUNING["run"]["backwards"] else 1)
    dot["y"] += keys["lift"]
    dot["jumping"] = keys["jump"]
    if QUIRK == "rolls":
        dot["roll"] = random.random()
    if QUIRK == "prints":
        print("é" * 5000, "\udcff")
    if QUIRK == "is-slow":
        time.sleep(0.06)
    clock["now"] += TUNING["run"]["SPEED"] / 1024
    if dot["ticks"] == 17:
        misbehave()


def observe():
    clock["now"] += 1
    state = {
        "x": dot["x"], "y": dot["y"], "roll": dot["roll"], "won": dot["x"] >= 100,
        "pose": "jumping" if dot["jumping"] else "standing", "echo": TUNING["echo"],
        "minus_zero": -0.0, "most": sys.float_info.max, "third": -1 / 3,
    }
    if dot["ticks"] >= 17:
        if QUIRK == "loses-a-field":
            del state["roll"]
        state.update({
            "gains-a-field": {"hurt": True},
            "reports-text": {"roll": "7"},
            "reports-nan": {"roll": float("nan")},
            "strikes-a-pose": {"pose": "flying"},
        }.get(QUIRK, {}))
    return state


if QUIRK == "raises-on-loading":
    raise RuntimeError("no such sprite")
surefoot.attach(
    step, observe, name="dot", axes=["lift"], tuning=TUNING, start=start,
    save=dot.copy, restore=dot.update, choices={"pose": ["standing", "jumping"]},
)

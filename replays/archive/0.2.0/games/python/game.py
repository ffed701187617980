import random

import surefoot

TUNING = {"run": {"speed": 2.5}}
state = {"x": 0.0, "luck": 0.0, "pose": "idle"}


def start(level: str) -> None:
    state.update(x=float(level), luck=0.0, pose="idle")


def step(keys: dict) -> None:
    state["x"] += TUNING["run"]["speed"] * keys["x"]
    state["luck"] = random.random()
    state["pose"] = "hop" if keys["jump"] else "idle"


surefoot.attach(
    step, state.copy, name="archived", buttons=["jump"], axes=["x"], tuning=TUNING,
    start=start, save=state.copy, restore=state.update, choices={"pose": ["idle", "hop"]},
)

"""Lets surefoot test a game in Python 3.9 or later. Import it first, and call `attach`.

It speaks surefoot's protocol (docs/protocol.md), and is described in docs/clients.md. In a game
that surefoot didn't start, it does nothing.
"""

from __future__ import annotations

import enum
import faulthandler
import io
import json
import operator
import os
import random
import socket
import struct
import sys
import threading
import time
import traceback
from types import MappingProxyType, TracebackType
from typing import Any, Callable, Iterable, Iterator, Mapping, NamedTuple, NoReturn, Sequence

#: By name, whether each button is held, and each axis from -1 to 1.
Keys = Mapping[str, float]
Step = Callable[[Keys], object]
#: A look, and either a box (left, top, width, height) or a polygon (x, y, x, y, x, y...).
Figure = tuple[str, Sequence[float]]
_Json = dict[str, Any]

_AXIS_SCALE = 10000
# Taken now, since a game may replace the clocks with its own.
_now = time.perf_counter
_USUAL_FIELDS = {
    "x": ["x"],
    "y": ["y"],
    "on_floor": ["on_floor", "on_ground", "grounded"],
    "dead": ["dead"],
    "finished": ["finished", "won"],
}


def attach(
    step: Step,
    observe: Callable[[], Mapping[str, object]],
    *,
    name: str = "game",
    buttons: Sequence[str] = ("left", "right", "jump"),
    axes: Sequence[str] = (),
    tick_rate: int = 60,
    tuning: object = None,
    start: Callable[[str], object] | None = None,
    save: Callable[[], object] | None = None,
    restore: Callable[[Any], object] | None = None,
    draw: Callable[[], Iterable[Figure]] | None = None,
    draw_level: Callable[[], Iterable[Figure]] | None = None,
    choices: Mapping[str, Sequence[str]] | None = None,
    roles: Mapping[str, str] | None = None,
) -> Step:
    """Returns the function that the game's own loop must call once a tick, in place of `step`.

    When surefoot runs the game without a window, this serves it, and ends the process.
    """
    if (save is None) != (restore is None):
        raise ValueError("give both save and restore, or neither")
    if _host is None:
        return step
    game = _Game(
        step, observe, start, save, restore, draw, draw_level, name, list(buttons), list(axes),
        tick_rate, choices or {}, roles or {},
    )
    return _Session(_host, game, tuning).serve()


class _Game(NamedTuple):
    step: Step
    observe: Callable[[], Mapping[str, Any]]
    start: Callable[[str], object] | None
    save: Callable[[], object] | None
    restore: Callable[[Any], object] | None
    draw: Callable[[], Iterable[Figure]] | None
    draw_level: Callable[[], Iterable[Figure]] | None
    name: str
    buttons: list[str]
    axes: list[str]
    tick_rate: int
    choices: Mapping[str, Sequence[str]]
    roles: Mapping[str, str]


def _exact(number: float) -> str:
    return struct.pack(">d", number).hex()


def _number(exact: str) -> float:
    return float(struct.unpack(">d", bytes.fromhex(exact))[0])


def _format_stack(stack: traceback.StackSummary) -> str:
    frames = [frame for frame in stack if frame.filename != __file__]
    return "Traceback (most recent call last):\n" + "".join(traceback.format_list(frames))


class _Host:
    """The connection to surefoot, and a thread that tells it when the game is slow or hangs."""

    def __init__(self, port: int, token: str) -> None:
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.sendall(token.encode())
        self._stream = self._socket.makefile("rb")
        self._lock = threading.Lock()
        self._messages = 0
        #: The tick that is being computed, or else the last one. It is -1 while the game loads.
        self.tick = -1
        #: False while waiting for surefoot, and in the window between ticks.
        self.working = False
        self.playing = False
        hello, _ = self.receive()
        self.live = bool(hello.get("live"))
        self.reply({"protocol": 1})
        timeout = hello.get("settings", {}).get("timeout", 20)
        threading.Thread(target=self._watch, args=[timeout], daemon=True).start()

    def receive(self) -> tuple[_Json, bytes]:
        """Ends the process when surefoot has closed the connection."""
        self.working = False
        try:
            sizes = struct.unpack("<II", self._stream.read(8))
        except (OSError, struct.error):
            sys.exit(0)
        text, data = [self._stream.read(size) for size in sizes]
        self.working = True
        return json.loads(text), data

    def reply(self, message: _Json, data: bytes | bytearray = b"") -> None:
        text = json.dumps(message).encode() if message else b"{}"
        with self._lock:
            self._messages += 1
            try:
                self._socket.sendall(struct.pack("<II", len(text), len(data)) + text + data)
            except OSError:
                os._exit(0)  # surefoot has gone.

    def reply_error(self, text: str) -> None:
        # JSON can't hold the surrogates that stand for bytes which aren't UTF-8.
        message: _Json = {"error": text.rstrip().encode(errors="backslashreplace").decode()}
        self.reply(message if self.tick < 0 else {**message, "tick": self.tick})

    def reply_exception(self, error: BaseException) -> None:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
        self.reply_error("".join(report.format()))

    def die(self, error: BaseException) -> NoReturn:
        self.reply_exception(error)
        # Closing with a request unread would reset the connection, and could lose the error.
        while True:
            self.receive()

    def _watch(self, timeout: float) -> None:
        # Less than the timeout, so that there is time to say where the game hangs.
        patience, period = 0.7 * timeout, min(0.5, timeout / 20)
        last, since = None, time.monotonic()
        while True:
            # Native code that hangs may stop this thread too. Then this prints the traceback.
            faulthandler.dump_traceback_later(patience, file=2)
            time.sleep(period)
            if not self.working:
                last = None
                if self.playing:
                    self.reply({"inputs": []})
            elif (self._messages, self.tick) != last:
                if last is not None:
                    self.reply({"busy": True})
                last, since = (self._messages, self.tick), time.monotonic()
            elif time.monotonic() - since > patience:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                self.reply_error(
                    f"it hangs, and got no further for {patience:g} s; if it is only slow, "
                    f"raise 'timeout'\n{_format_stack(traceback.extract_stack(frame))}"
                )
                return


class _Fields:
    """The columns of a row. What `observe` returns at tick 0 decides their names and kinds."""

    def __init__(self, game: _Game) -> None:
        first = game.observe()
        if not isinstance(first, Mapping) or not first:
            raise TypeError(f"observe must return a dict of fields, not {first!r}")
        self.names = list(first)
        self.described: list[_Json] = []
        self._indices: dict[str, dict[object, int]] = {}
        for name, value in first.items():
            field: _Json = {"name": name, "kind": "flag" if isinstance(value, bool) else "number"}
            members: list[object] = list(type(value)) if isinstance(value, enum.Enum) else []
            options: Sequence[object] = game.choices.get(name, members)
            if options:
                labels = [o.name.lower() if isinstance(o, enum.Enum) else o for o in options]
                field.update(kind="choice", names=labels)
                self._indices[name] = {option: i for i, option in enumerate(options)}
            self.described.append(field)
        self.pack = struct.Struct(f"<{len(first)}d").pack
        #: As `checked_values`, but fast, and with no word on what is wrong.
        self.values: Callable[[Mapping[str, Any]], Sequence[float]] = operator.itemgetter(*first)
        if self._indices or len(first) == 1:
            self.values = self._values_with_choices
        self.checked_values(first)

    def _values_with_choices(self, state: Mapping[str, Any]) -> list[float]:
        state = dict(state)
        for name, indices in self._indices.items():
            state[name] = indices[state[name]]
        return [state[name] for name in self.names]

    def checked_values(self, state: Mapping[str, Any]) -> list[float]:
        if state.keys() != set(self.names):
            changed = ", ".join(sorted(map(repr, state.keys() ^ set(self.names))))
            raise ValueError(f"observe must return the same fields on every tick: {changed}")
        values = []
        for name in self.names:
            value = state[name]
            if name in self._indices:
                if value not in self._indices[name]:
                    raise ValueError(f"the field {name!r} is {value!r}, none of its choices")
                value = self._indices[name][value]
            elif not hasattr(value, "__float__"):
                raise TypeError(
                    f"the field {name!r} is {value!r}, but must be a number, a bool, an Enum or "
                    "one of the texts that `choices` lists for it"
                )
            values.append(value)
        return values


def _find_params(owner: Any, prefix: str = "") -> Iterator[tuple[str, Any, str, float]]:
    """The key, owner, name and value of each number and bool in a dict, module or object."""
    for name, value in (owner if isinstance(owner, dict) else vars(owner)).items():
        if not isinstance(name, str) or name.startswith("_"):
            continue
        if type(value) in (bool, int, float):
            yield prefix + name.lower(), owner, name, value
        elif isinstance(value, dict):
            yield from _find_params(value, f"{prefix}{name.lower()}.")


def _condition(stop: _Json) -> Callable[[Sequence[float]], bool]:
    column, value, tolerance = stop["column"], _number(stop["value"]), _number(stop["tolerance"])
    tests: dict[str, Callable[[Sequence[float]], bool]] = {
        "=": lambda row: abs(row[column] - value) <= tolerance,
        "!=": lambda row: abs(row[column] - value) > tolerance,
        "<": lambda row: row[column] < value,
        "<=": lambda row: row[column] <= value,
        ">": lambda row: row[column] > value,
        ">=": lambda row: row[column] >= value,
        "has": lambda row: int(row[column]) & int(value) == int(value),
    }
    return tests[stop["is"]]


class _Session:
    """Answers surefoot's requests."""

    _fields: _Fields
    _setup: tuple[_Json, bytes]

    def __init__(self, host: _Host, game: _Game, tuning: object) -> None:
        self._host = host
        self._game = game
        self._params = [] if tuning is None else list(_find_params(tuning))
        self._snapshots: dict[int, tuple[object, int, Any]] = {}
        self._random_state = random.getstate()
        self._known_keys: dict[tuple[int, ...], Keys] = {}

    def serve(self) -> Step:
        """Returns only when a person is to play."""
        handlers = {
            "describe": self._describe, "start": self._start, "run": self._run, "draw": self._draw,
        }
        while True:
            request, data = self._host.receive()
            if request["op"] == "play":
                self._host.working, self._host.playing = False, True
                self._random_state = random.getstate()
                return self._record
            try:
                if request["op"] not in handlers:
                    raise ValueError(f"this client has no op {request['op']!r}")
                handlers[request["op"]](request, data)
            except (Exception, SystemExit) as error:
                self._host.reply_exception(error)

    def _describe(self, request: _Json, data: bytes) -> None:
        game = self._game
        names = _Fields(game).names
        roles = {
            role: name for role, usual in _USUAL_FIELDS.items() for name in usual if name in names
        }
        if "jump" in game.buttons:
            roles["jump"] = "jump"
        if "x" in game.axes:
            roles.update(left="x", right="x")
        for left, right in ("left", "right"), ("move_left", "move_right"):
            if left in game.buttons and right in game.buttons:
                roles.update(left=left, right=right)
        features = {
            "play": True, "timing": True, "restart": game.start, "snapshots": game.save,
            "draw": game.draw or game.draw_level,
        }
        self._host.reply({
            "name": game.name,
            "tick_rate": game.tick_rate,
            "buttons": game.buttons,
            "axes": game.axes,
            "params": [
                {"key": key, "kind": "flag" if type(value) is bool else "number",
                 "value": _exact(value)}
                for key, _, _, value in self._params
            ],
            "roles": {**roles, **game.roles},
            "features": [feature for feature, has in features.items() if has],
            "snapshot_bytes": 2048,
        })

    def _start(self, request: _Json, level: bytes) -> None:
        self._setup = request, level
        self._snapshots.clear()
        self._restart()
        self._fields = _Fields(self._game)
        self._host.reply({"fields": self._fields.described})

    def _restart(self) -> None:
        request, level = self._setup
        self._host.tick = 0
        for key, owner, name, initial in self._params:
            value = _number(request["params"].get(key, _exact(initial)))
            if type(initial) is not float and value.is_integer():
                value = type(initial)(value)
            if isinstance(owner, dict):
                owner[name] = value
            else:
                setattr(owner, name, value)
        random.seed(int(request["seed"]))
        if self._game.start:
            self._game.start(level.decode(errors="surrogateescape"))
        elif level:
            raise ValueError("the game can't be given a level, since attach got no `start`")

    def _run(self, request: _Json, data: bytes) -> None:
        game = self._game
        for slot in request.get("release", ()):
            self._snapshots.pop(slot, None)
        for rollout in request["rollouts"]:
            if rollout.get("from") == "start":
                self._restart()
            elif "from" in rollout and game.restore:
                saved, self._host.tick, random_state = self._snapshots[rollout["from"]]
                game.restore(saved)
                random.setstate(random_state)
            if request.get("timed"):
                self._host.reply({"seconds": self._time(rollout["inputs"])})
                continue
            rows = self._play(rollout["inputs"], [_condition(c) for c in rollout.get("until", ())])
            if "keep" in rollout and game.save:
                # This state takes 25 kB, so snapshots share it for as long as it is the same.
                if (random_state := random.getstate()) != self._random_state:
                    self._random_state = random_state
                self._snapshots[rollout["keep"]] = game.save(), self._host.tick, self._random_state
            self._host.reply({}, rows if rollout.get("rows") else b"")

    def _play(
        self, inputs: list[list[int]], stops: list[Callable[[Sequence[float]], bool]]
    ) -> bytearray:
        """The rows before the first input and after each. Its inner loop is the client's cost."""
        step, observe, host = self._game.step, self._game.observe, self._host
        values_of, pack, width = self._fields.values, self._fields.pack, len(self._fields.names)
        values: Sequence[float] = self._fields.checked_values(observe())
        rows = bytearray(pack(*values))
        held = [stop(values) for stop in stops]
        for hold in inputs:
            keys = self._keys(tuple(hold[1:]))
            for host.tick in range(host.tick + 1, host.tick + 1 + hold[0]):
                step(keys)
                state = observe()
                try:
                    values = values_of(state)
                    rows += pack(*values)
                    is_wrong = len(state) != width
                except (KeyError, struct.error):
                    is_wrong = True
                if is_wrong:
                    pack(*self._fields.checked_values(state))  # Raises an error that says why.
                if stops:
                    before, held = held, [stop(values) for stop in stops]
                    if held != before and any(map(operator.gt, held, before)):
                        return rows
        return rows

    def _time(self, inputs: list[list[int]]) -> float:
        """Plays without observing, and gives the seconds that took."""
        step, host = self._game.step, self._host
        ticks = [keys for hold in inputs for keys in [self._keys(tuple(hold[1:]))] * hold[0]]
        start = _now()
        for host.tick, keys in enumerate(ticks, host.tick + 1):
            step(keys)
        return _now() - start

    def _keys(self, controls: tuple[int, ...]) -> Keys:
        """`controls` are the bits of the buttons, then the axes."""
        if controls not in self._known_keys:
            keys: dict[str, float] = {
                name: bool(controls[0] >> bit & 1) for bit, name in enumerate(self._game.buttons)
            }
            keys.update(zip(self._game.axes, [axis / _AXIS_SCALE for axis in controls[1:]]))
            self._known_keys[controls] = MappingProxyType(keys)
        return self._known_keys[controls]

    def _draw(self, request: _Json, data: bytes) -> None:
        draw = self._game.draw_level if request["level"] else self._game.draw
        figures = []
        for look, points in draw() if draw else ():
            if len(points) == 4:
                left, top, width, height = points
                right, bottom = left + width, top + height
                points = left, top, right, top, right, bottom, left, bottom
            figures.append({"look": look, "points": list(map(_exact, points)), "closed": True})
        self._host.reply({"figures": figures})

    def _record(self, keys: Keys) -> None:
        """Plays a tick in the window, with the keys as a replay will give them."""
        game, host = self._game, self._host
        # What the window draws at random must not change what the game gets.
        window_random = random.getstate()
        random.setstate(self._random_state)
        host.working = True
        try:
            if unknown := set(keys) - {*game.buttons, *game.axes}:
                raise ValueError(f"attach got no button or axis called {min(unknown)!r}")
            hold = [1, sum(1 << bit for bit, name in enumerate(game.buttons) if keys.get(name))]
            hold += [round(max(-1, min(1, keys.get(name, 0))) * _AXIS_SCALE) for name in game.axes]
            rows = self._play([hold], [])
        except Exception as error:
            host.die(error)
        finally:
            host.working = False
        host.reply({"inputs": [hold]}, rows[len(rows) // 2:])
        self._random_state = random.getstate()
        random.setstate(window_random)


def _connect() -> _Host | None:
    # Taken out, so that the game's own child processes don't connect too.
    port = os.environ.pop("SUREFOOT_PORT", "")
    if not port:
        return None
    host = _Host(int(port), os.environ.pop("SUREFOOT_TOKEN"))

    def on_error(kind: object, error: BaseException, stack: TracebackType | None) -> None:
        host.die(error)

    def on_thread_error(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value is not None and failure.exc_type is not SystemExit:
            host.reply_exception(failure.exc_value)

    sys.excepthook = on_error
    threading.excepthook = on_thread_error
    faulthandler.enable(2)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A crash must not lose the last lines, nor an unusual letter raise an error.
        sys.stdout.reconfigure(line_buffering=True, encoding="utf-8", errors="backslashreplace")
    if not host.live:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    random.seed(0)
    return host


_host = _connect()
#: Whether surefoot started the game.
active = _host is not None
#: Whether it did so with no window.
headless = _host is not None and not _host.live

"""The rules of Meadow. Distances are pixels, speeds are per second, and y grows downwards."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Iterator, Mapping

TICK_RATE = 60
DT = 1 / TICK_RATE
TILE = 32
HALF_WIDTH, HEIGHT = 10, 28
BEETLE_HALF_WIDTH, BEETLE_HEIGHT = 12, 16

TUNING = {
    "run": {"speed": 210.0, "acceleration": 1800.0},
    "jump": {"speed": 520.0, "gravity": 1500.0, "release_gravity": 3000.0, "coyote_ticks": 6},
    "beetle": {"speed": 40.0, "bounce": 360.0},
}

Cell = tuple[int, int]
Box = tuple[float, float, float, float]


@dataclass
class Player:
    """`x` and `y` are the middle of the feet."""

    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    air_ticks: float = 0
    jump_held: bool = False
    on_floor: bool = True
    dead: bool = False
    finished: bool = False


@dataclass
class Beetle:
    x: float
    y: float
    direction: int = -1


def feet_in(cell: Cell) -> tuple[float, float]:
    return (cell[0] + 0.5) * TILE, (cell[1] + 1.0) * TILE


def cells_under(left: float, top: float, right: float, bottom: float) -> list[Cell]:
    """The cells that a box overlaps. Touching one's edge doesn't count."""
    return [
        (column, row)
        for column in range(int(left // TILE), -int(-right // TILE))
        for row in range(int(top // TILE), -int(-bottom // TILE))
    ]


class Game:
    def __init__(self, level: str) -> None:
        self.level = level
        self.start(level)

    def start(self, level: str) -> None:
        """A level is a grid: # ground, o a coin, b a beetle, F the flag and P the player."""
        self.level = level or self.level
        lines = self.level.splitlines()

        def find(letter: str) -> list[Cell]:
            return [(x, y) for y, row in enumerate(lines) for x, c in enumerate(row) if c == letter]

        if len(find("P")) != 1:
            raise ValueError("a level needs exactly one P")
        self.width, self.height = len(lines[0]) * TILE, len(lines) * TILE
        self.ground = frozenset(find("#"))
        self.flags = frozenset(find("F"))
        self.coins = frozenset(find("o"))
        self.all_coins = len(self.coins)
        self.beetles = [Beetle(*feet_in(cell)) for cell in find("b")]
        self.player = Player(*feet_in(find("P")[0]))

    def step(self, keys: Mapping[str, float]) -> None:
        if self.player.dead or self.player.finished:
            return
        self.run(keys["right"] - keys["left"])
        self.jump(bool(keys["jump"]))
        self.move()
        for beetle in self.beetles:
            self.patrol(beetle)
        self.touch_things()

    def run(self, direction: float) -> None:
        player, tuning = self.player, TUNING["run"]
        most = tuning["acceleration"] * DT
        player.vx += max(-most, min(most, direction * tuning["speed"] - player.vx))

    def jump(self, held: bool) -> None:
        player, tuning = self.player, TUNING["jump"]
        player.air_ticks = 0 if player.on_floor else player.air_ticks + 1
        player.vy += tuning["gravity" if held or player.vy > 0 else "release_gravity"] * DT
        if held and not player.jump_held and player.air_ticks <= tuning["coyote_ticks"]:
            player.vy = -tuning["speed"]
            player.air_ticks = tuning["coyote_ticks"]
        player.jump_held = held

    def player_cells(self) -> list[Cell]:
        x, y = self.player.x, self.player.y
        return cells_under(x - HALF_WIDTH, y - HEIGHT, x + HALF_WIDTH, y)

    def move(self) -> None:
        """One axis at a time, so that the player slides along walls and floors."""
        player = self.player
        player.x = max(HALF_WIDTH, min(self.width - HALF_WIDTH, player.x + player.vx * DT))
        for column, _ in self.ground.intersection(self.player_cells()):
            left = column * TILE
            player.x = left - HALF_WIDTH if player.x < left else left + TILE + HALF_WIDTH
            player.vx = 0.0
        player.y += player.vy * DT
        rows = [row for _, row in self.ground.intersection(self.player_cells())]
        player.on_floor = bool(rows) and player.vy > 0
        if rows:
            player.y = min(rows) * TILE if player.on_floor else (max(rows) + 1) * TILE + HEIGHT
            player.vy = 0.0

    def patrol(self, beetle: Beetle) -> None:
        """A beetle turns round at a wall or a ledge."""
        column = int((beetle.x + beetle.direction * BEETLE_HALF_WIDTH) // TILE)
        row = int(beetle.y // TILE)
        if (column, row - 1) in self.ground or (column, row) not in self.ground:
            beetle.direction = -beetle.direction
        beetle.x += beetle.direction * TUNING["beetle"]["speed"] * DT

    def touch_things(self) -> None:
        player, cells = self.player, self.player_cells()
        if not self.coins.isdisjoint(cells):
            self.coins = self.coins.difference(cells)
        player.finished = not self.flags.isdisjoint(cells)
        player.dead = player.y - HEIGHT > self.height
        for beetle in list(self.beetles):
            is_near = abs(player.x - beetle.x) < HALF_WIDTH + BEETLE_HALF_WIDTH
            if is_near and beetle.y - BEETLE_HEIGHT < player.y < beetle.y + HEIGHT:
                if player.vy > 0:
                    self.beetles.remove(beetle)
                    player.vy = -TUNING["beetle"]["bounce"]
                else:
                    player.dead = True

    # The game itself needs nothing below this line. surefoot calls it.

    def observe(self) -> dict[str, float]:
        player = self.player
        return {
            "x": player.x, "y": player.y, "vx": player.vx, "vy": player.vy,
            "on_floor": player.on_floor, "dead": player.dead, "finished": player.finished,
            "coins": self.all_coins - len(self.coins), "beetles": len(self.beetles),
        }

    def save(self) -> tuple[Player, list[Beetle], frozenset[Cell]]:
        return replace(self.player), [replace(beetle) for beetle in self.beetles], self.coins

    def restore(self, saved: tuple[Player, list[Beetle], frozenset[Cell]]) -> None:
        player, beetles, self.coins = saved
        self.player, self.beetles = replace(player), [replace(beetle) for beetle in beetles]

    def level_figures(self) -> Iterator[tuple[str, Box]]:
        for look, cells in ("solid", self.ground), ("goal", self.flags):
            for column, row in sorted(cells):
                yield look, (column * TILE, row * TILE, TILE, TILE)

    def figures(self) -> Iterator[tuple[str, Box]]:
        for column, row in sorted(self.coins):
            yield "prop", (column * TILE + 8, row * TILE + 8, 16, 16)
        for beetle in self.beetles:
            left, top = beetle.x - BEETLE_HALF_WIDTH, beetle.y - BEETLE_HEIGHT
            yield "hazard", (left, top, 2 * BEETLE_HALF_WIDTH, BEETLE_HEIGHT)
        left, top = self.player.x - HALF_WIDTH, self.player.y - HEIGHT
        yield "character", (left, top, 2 * HALF_WIDTH, HEIGHT)

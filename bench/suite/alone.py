"""Steps examples/pygame as bench/suite/clients.cpp has surefoot do, with no client."""

import sys
from pathlib import Path

from game import Game

game = Game(Path("levels/meadow.txt").read_text())
holds = [{"left": left, "right": not left, "jump": False} for left in (False, True)]
for index in range(int(sys.argv[1]) // 30):
    keys = holds[index % 2]
    for _ in range(30):
        game.step(keys)
sys.exit(game.player.dead or game.player.finished)

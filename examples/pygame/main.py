"""Starts Meadow, by itself or under surefoot."""

from pathlib import Path

import surefoot
from game import TICK_RATE, TUNING, Game


def main() -> None:
    game = Game((Path(__file__).parent / "levels/meadow.txt").read_text())
    step = surefoot.attach(
        game.step, game.observe, name="meadow", tick_rate=TICK_RATE, tuning=TUNING,
        start=game.start, save=game.save, restore=game.restore,
        draw=game.figures, draw_level=game.level_figures,
    )
    # Tests never get this far, so they start sooner, and don't need pygame.
    import window

    window.play(game, step, can_retry=not surefoot.active)


if __name__ == "__main__":
    main()

"""Meadow's window: the keyboard, the loop and the pictures."""

from typing import Callable, Mapping

import pygame

from game import DT, HALF_WIDTH, HEIGHT, TICK_RATE, TILE, Beetle, Game, Player

BINDINGS = {
    "left": (pygame.K_LEFT, pygame.K_a),
    "right": (pygame.K_RIGHT, pygame.K_d),
    "jump": (pygame.K_SPACE, pygame.K_UP, pygame.K_w),
}
INK, WHITE = (38, 50, 64), (255, 255, 255)


def play(game: Game, step: Callable[[Mapping[str, float]], object], can_retry: bool) -> None:
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("Meadow")
    screen = pygame.display.set_mode((game.width, game.height))
    scenery, font, clock = paint_scenery(game), pygame.font.Font(None, 28), pygame.time.Clock()
    unplayed_seconds = 0.0
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_r and can_retry:
                game.start(game.level)
        # Ticks have a fixed length, whatever the frame rate.
        unplayed_seconds += min(0.25, clock.tick(TICK_RATE) / 1000)
        pressed = pygame.key.get_pressed()
        while unplayed_seconds >= DT:
            unplayed_seconds -= DT
            step({name: any(pressed[key] for key in keys) for name, keys in BINDINGS.items()})

        screen.blit(scenery, (0, 0))
        draw_things(screen, game)
        screen.blit(font.render(status(game, can_retry), True, INK), (16, 14))
        pygame.display.flip()


def status(game: Game, can_retry: bool) -> str:
    coins = f"Coins {game.all_coins - len(game.coins)} / {game.all_coins}"
    if not (game.player.dead or game.player.finished):
        return f"{coins}      Arrows run, Space jumps"
    ending = "You made it!" if game.player.finished else "Ouch!"
    return f"{coins}      {ending} {'R retries, ' if can_retry else ''}Esc quits"


def paint_scenery(game: Game) -> pygame.surface.Surface:
    scenery = pygame.Surface((game.width, game.height))
    for y in range(game.height):
        sky = pygame.Color(132, 196, 240).lerp((232, 244, 236), y / game.height)
        scenery.fill(sky, (0, y, game.width, 1))
    for i, x in enumerate(range(90, game.width, 230)):
        y = 80 + 45 * (i * 2 % 3)
        pygame.draw.ellipse(scenery, WHITE, (x, y, 110, 30))
        pygame.draw.ellipse(scenery, WHITE, (x + 24, y - 16, 56, 40))
    for colour, first, rise in ((178, 216, 196), -160, 250), ((150, 202, 170), -20, 180):
        for x in range(first, game.width, 340):
            pygame.draw.ellipse(scenery, colour, (x, game.height - rise, 420, 2 * rise))
    for column, row in game.ground:
        x, y = column * TILE, row * TILE
        scenery.fill((134, 96, 67), (x, y, TILE, TILE))
        pebble = x + (column * 7 + row * 13) % 22, y + 14 + column % 3 * 5, 7, 4
        scenery.fill((115, 80, 56), pebble)
        if (column, row - 1) not in game.ground:
            scenery.fill((88, 170, 72), (x, y, TILE, 9))
    for column, row in game.flags:
        x, y = column * TILE + 14, (row + 1) * TILE
        scenery.fill(INK, (x, y - 64, 3, 64))
        cloth = (x + 3, y - 64), (x + 34, y - 52), (x + 3, y - 40)
        pygame.draw.polygon(scenery, (226, 74, 62), cloth)
    return scenery


def draw_things(screen: pygame.surface.Surface, game: Game) -> None:
    for column, row in game.coins:
        centre = (column + 0.5) * TILE, (row + 0.5) * TILE
        pygame.draw.circle(screen, (204, 144, 28), centre, 9)
        pygame.draw.circle(screen, (252, 208, 64), centre, 7)
    for beetle in game.beetles:
        draw_beetle(screen, beetle)
    draw_player(screen, game.player)


def draw_beetle(screen: pygame.surface.Surface, beetle: Beetle) -> None:
    x, y = round(beetle.x), round(beetle.y)
    pygame.draw.circle(screen, INK, (x + 11 * beetle.direction, y - 6), 5)
    for leg in -7, 0, 7:
        screen.fill(INK, (x + leg - 1, y - 4, 2, 4))
    pygame.draw.ellipse(screen, (150, 58, 130), (x - 12, y - 16, 24, 14))


def draw_player(screen: pygame.surface.Surface, player: Player) -> None:
    x, y = round(player.x), round(player.y)
    colour = (140, 140, 150) if player.dead else (240, 128, 48)
    body = x - HALF_WIDTH, y - HEIGHT, 2 * HALF_WIDTH, HEIGHT
    pygame.draw.rect(screen, colour, body, border_radius=7)
    gaze = (player.vx > 0) - (player.vx < 0)
    for eye in -4, 4:
        pygame.draw.circle(screen, WHITE, (x + eye + 2 * gaze, y - 19), 4)
        pygame.draw.circle(screen, INK, (x + eye + 3 * gaze, y - 19), 2)

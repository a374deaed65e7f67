"""Takes those of the manual's pictures that need a person at the buttons.

Usage: python -m tests.manual_pictures FOLDER
"""

import sys
from pathlib import Path

import pygame

from tests.players_tour import PAIR_AND_A_DRAW, evening

SIZE, ROUNDS = "1280x720", 40
SLIPS_EVERY = {"Joker": 3, "Deuce": 5, "Queenie": 25, "King": 8, "Ace": 12}  # so many hands


def play_round(person, careless):
    person.press("deal")
    while careless and person.view.in_round:
        person.press("draw")
    person.play_best()


def stops():
    with evening(SIZE) as (_, person, look):
        for name, every in SLIPS_EVERY.items():
            person.sign_in(name)
            for number in range(1, ROUNDS + len(name)):
                play_round(person, careless=number % every == 0)
        person.choose("Hands / Speed", "Players")
        yield look("players")
        person.choose("Boards")
        yield look("boards")
        person.press("deal").choose("Contest", "Add player", "King", "Add player", "Guest", "Start")
        while not (now := person.state.practice).over:
            play_round(person, careless=now.turns in (4, 8, 17))
        person.press("deal")
        yield look("contest")
        person.press("deal").choose("Help", "Trainer", "Turn it on", "Back", "Back")
        person.stack(PAIR_AND_A_DRAW).press("max_bet").hold("5s 6c 7h 8s").press("draw")
        yield look("trainer")


if __name__ == "__main__":
    for picture in stops():
        pygame.image.save(pygame.display.get_surface(), Path(sys.argv[1]) / f"{picture}.png")

"""Prints the video driver that SDL picks, or its error. Run apart: a bad driver can crash."""

import sys

import pygame


def driver() -> str:
    pygame.display.init()
    if pygame.display.get_driver().lower() == "kmsdrm":  # it loads EGL only now
        pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
    return pygame.display.get_driver().lower()


if __name__ == "__main__":
    try:
        print(driver())
    except pygame.error as error:
        sys.exit(str(error))
    finally:
        pygame.display.quit()

"""Three short chimes, synthesised as they are first needed. With no mixer there is silence."""

from array import array
from math import exp, pi, sin

import pygame

RATE = 22050
# Each note: its pitch in hertz, and when it starts in seconds.
TUNES = {
    "landing": ((880.0, 0.0), (1318.5, 0.045)),
    "fault": ((311.1, 0.0), (233.1, 0.16)),
    "turn": ((523.3, 0.0), (659.3, 0.1), (784.0, 0.2)),
}
RING = 0.3


def samples(tune: str) -> "array[int]":
    notes = TUNES[tune]
    wave = [0.0] * int((notes[-1][1] + RING) * RATE + 1)
    for pitch, start in notes:
        for n in range(int(RING * RATE)):
            t = n / RATE
            tone = sin(2 * pi * pitch * t) + 0.25 * sin(4 * pi * pitch * t)
            wave[int(start * RATE) + n] += tone * min(t / 0.004, 1) * exp(-t * 18)
    return array("h", (int(level * 8000) for level in wave))


class Sounds:
    def __init__(self, wanted: bool) -> None:
        self._working = wanted
        self._made: dict[str, pygame.mixer.Sound] = {}

    def play(self, tune: str) -> None:
        if not self._working:
            return
        try:
            if not self._made:
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            if tune not in self._made:
                self._made[tune] = pygame.mixer.Sound(buffer=samples(tune))
            self._made[tune].play()
        except (pygame.error, NotImplementedError):
            self._working = False

"""What the tile and the hub agree on."""

SUPPLY, GROUND = "+3V3", "GND"

# A lead, from pin 1. Ground lies between the two I2C wires, and a lead that is made back to front
# does not swap it with the supply.
LEAD = ("3V3", "SDA", "GND", "SCL", "INT", "RESET")

FACES = {"F": "floor", "L": "left", "R": "right", "C": "ceiling"}
TILES_PER_FACE = 4

REVISION = "A"
UNBUILT = "Calculated and rule-checked. Nobody has built it yet."


def lead_nets(suffix: str = "") -> dict[int, str]:
    """The net on each pin of a socket. At the hub, the suffix tells the faces apart."""
    common = {"3V3": SUPPLY, "GND": GROUND, "RESET": "~{RESET}"}
    return {pin: common.get(wire, wire + suffix) for pin, wire in enumerate(LEAD, 1)}

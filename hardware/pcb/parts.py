"""Everything that is bought or placed. Prices are estimates in US dollars, not quotations."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Item:
    description: str
    manufacturer: str
    number: str
    low: float
    high: float


@dataclass(frozen=True)
class Part:
    """A symbol and its footprint. One with no item is only copper or a hole."""

    value: str
    symbol: str
    footprint: str
    item: Item | None = None


def _resistor(value: str, code: str) -> Part:
    item = Item(f"Resistor, {value}, 0805", "Yageo", f"RC0805FR-07{code}L", 0.01, 0.03)
    return Part(value, "Device:R_Small", "Resistor_SMD:R_0805_2012Metric", item)


def _capacitor(value: str, number: str, low: float, high: float) -> Part:
    item = Item(f"Ceramic capacitor, {value}, 0805", "Samsung", number, low, high)
    return Part(value, "Device:C_Small", "Capacitor_SMD:C_0805_2012Metric", item)


R_3K3 = _resistor("3.3k", "3K3")
R_10K = _resistor("10k", "10K")
R_47K = _resistor("47k", "47K")
C_100N = _capacitor("100nF", "CL21B104KBCNNNC", 0.01, 0.03)
C_10U = _capacitor("10uF", "CL21A106KAYNNNE", 0.03, 0.15)

SENSOR = Part(
    "DRV5032DU",
    "Handhold:DRV5032DUDBZ",
    "Package_TO_SOT_SMD:SOT-23",
    Item("Hall switch, unipolar, SOT-23", "Texas Instruments", "DRV5032DUDBZR", 0.20, 0.50),
)
EXPANDER = Part(
    "MCP23017",
    "Interface_Expansion:MCP23017_SO",
    "Package_SO:SOIC-28W_7.5x17.9mm_P1.27mm",
    Item("I2C expander, SOIC-28", "Microchip", "MCP23017-E/SO", 1.30, 2.00),
)
DIODES = Part(
    "BAT54A",
    "Diode:BAT54A",
    "Package_TO_SOT_SMD:SOT-23",
    Item("Schottky pair, common anode, SOT-23", "Diodes Inc.", "BAT54A-7-F", 0.03, 0.20),
)
TILE_SOCKET = Part(
    "PH 6",
    "Connector_Generic:Conn_01x06",
    "Connector_JST:JST_PH_S6B-PH-SM4-TB_1x06-1MP_P2.00mm_Horizontal",
    Item("PH socket, 6 pins, side entry, surface mount", "JST", "S6B-PH-SM4-TB", 0.35, 1.00),
)
MULTIPLEXER = Part(
    "TCA9548A",
    "Interface_Expansion:TCA9548APWR",
    "Package_SO:TSSOP-24_4.4x7.8mm_P0.65mm",
    Item("I2C multiplexer, TSSOP-24", "Texas Instruments", "TCA9548APWR", 0.70, 1.80),
)
REGULATOR = Part(
    "AP2112K-3.3",
    "Regulator_Linear:AP2112K-3.3",
    "Package_TO_SOT_SMD:SOT-23-5",
    Item("Regulator, 3.3 V, 600 mA, SOT-23-5", "Diodes Inc.", "AP2112K-3.3TRG1", 0.15, 0.50),
)
LED = Part(
    "red",
    "Device:LED",
    "LED_SMD:LED_0805_2012Metric",
    Item("LED, red, 0805", "Kingbright", "APT2012SURCK", 0.05, 0.30),
)
HUB_SOCKET = Part(
    "PH 6",
    "Connector_Generic:Conn_01x06",
    "Connector_JST:JST_PH_B6B-PH-K_1x06_P2.00mm_Vertical",
    Item("PH socket, 6 pins, top entry, through-hole", "JST", "B6B-PH-K-S", 0.10, 0.40),
)
PI_SOCKET = Part(
    "Raspberry Pi",
    "Connector:Raspberry_Pi_4",
    "Connector_PinSocket_2.54mm:PinSocket_2x20_P2.54mm_Vertical",
    Item("Stacking socket, 2x20, 2.54 mm, long tails", "Samtec", "SSQ-120-03-T-D", 2.00, 8.00),
)
BUTTON_HEADER = Part(
    "Buttons",
    "Connector_Generic:Conn_02x03_Odd_Even",
    "Connector_PinHeader_2.54mm:PinHeader_2x03_P2.54mm_Vertical",
    Item("Pin header, 2x3, 2.54 mm", "Wurth Elektronik", "61300621121", 0.10, 0.60),
)
JUMPER = Part(
    "open", "Jumper:SolderJumper_2_Open", "Jumper:SolderJumper-2_P1.3mm_Open_Pad1.0x1.5mm"
)
FIDUCIAL = Part("Fiducial", "Mechanical:Fiducial", "Fiducial:Fiducial_1mm_Mask2mm")
HOLE = Part("M2.5", "Mechanical:MountingHole", "MountingHole:MountingHole_2.7mm_M2.5")

TILE_BOARD = Item("Bare tile, 152.4 x 101.6 mm, two layers", "any", "tile-gerbers.zip", 2.00, 5.00)
HUB_BOARD = Item("Bare hub, 65 x 56 mm, two layers", "any", "hub-gerbers.zip", 2.00, 5.00)
PLUG = Item("PH plug housing, 6 pins", "JST", "PHR-6", 0.05, 0.15)
SHORT_WIRE = Item("Crimped PH wire, 102 mm, tile to tile", "JST", "ASPHSPH24K102", 0.20, 0.45)
LONG_WIRE = Item("Crimped PH wire, 305 mm, hub to face", "JST", "ASPHSPH24K305", 0.30, 0.60)
STANDOFF = Item("Standoff, M2.5 x 11 mm, with two screws", "any", "", 0.20, 0.70)
BUTTON = Item("Push button, normally open, on a 2-pin lead (optional)", "any", "", 0.50, 2.00)

ON_BOARDS = {p.item.number: p.item for p in list(vars().values()) if isinstance(p, Part) and p.item}

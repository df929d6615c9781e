from companion.screen.kit.text import Type, width


def test_an_address_keeps_its_x():
    kind = Type(64, False)
    assert width("chip 0x23", kind) == width("chip 0", kind) + width("x23", kind)

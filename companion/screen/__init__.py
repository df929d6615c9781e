"""The touchscreen. It draws views, sends answers, and computes no rule."""

import os
import sys
from importlib import import_module


def _import_pygame() -> None:
    # It greets on standard output, which would spoil --json.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # It loads these if it finds them, for parts that we never use: a third of our start-up.
    hidden = [name for name in ("numpy", "pkg_resources") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("pygame")
    finally:
        for name in hidden:
            del sys.modules[name]


_import_pygame()

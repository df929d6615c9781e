"""The touchscreen. It draws views, sends answers, and computes no rule."""

import os

# pygame greets on standard output as it is imported, which would spoil --json.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

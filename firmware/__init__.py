"""From sensors to settled cell changes. Knows cell names, but no game and no geometry."""

import os

# Otherwise Blinka, on import, may stop to offer installing packages for the Pi.
os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")

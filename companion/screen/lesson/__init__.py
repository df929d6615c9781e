"""The guided first game, on the real play screen."""

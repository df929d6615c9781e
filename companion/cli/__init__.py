"""The command line. It builds real or simulated parts and connects them."""

"""The one error that is the user's to mend. Anything else is a bug of ours."""


class BadInput(Exception):
    """Every fault found in something that a person wrote or asked for, each a plain sentence."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults

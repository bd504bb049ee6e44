class InputError(ValueError):
    """Bad input or an impossible request, found before the first step."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.place = place
        """A JSON path such as `objects[2].radius`, an option, or a file."""


class DivergenceError(RuntimeError):
    """The fields grew without bound. The result folder is written all the same."""


class RunWarning(UserWarning):
    """Something that may make a result wrong, which its summary also lists."""

"""The package's exceptions."""


class Error(Exception):
    """Anything that overlap2d refuses. The message gives the place and the cause."""


class InputError(Error, ValueError):
    """A shape, an array or an option that cannot be used."""


class ReadError(Error):
    """A model, baseline or settings file that cannot be read, or a model that cannot be patched."""


class NothingToCheckError(ReadError):
    """A valid model with no faces, or with every mesh left out. Unchecked never means passed."""

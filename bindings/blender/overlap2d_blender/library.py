"""The Python package, of which the add-on's zip has its own copy."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import overlap2d
else:
    from . import overlap2d

__all__ = ["overlap2d"]

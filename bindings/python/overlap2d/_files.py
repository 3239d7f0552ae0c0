"""Writes files whole or not at all."""

from __future__ import annotations

import contextlib
import errno
import os
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path

from ._library import FilePath


def write_whole(path: FilePath, contents: bytes) -> None:
    """A file that is there keeps its permissions, and a link to it is followed."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        target.write_bytes(contents)
        return
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    partial = target.with_name(f".overlap2d-{secrets.token_hex(8)}")
    try:
        partial.write_bytes(contents)
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as fault:
        raise OSError(fault.errno, fault.strerror, os.fspath(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def write_model(files: Sequence[tuple[Path, bytes]]) -> None:
    """The model comes last. All before it are new, so a failure can take them away again."""
    *others, (model, model_contents) = files
    with contextlib.ExitStack() as undo:
        for path, contents in others:
            for folder in reversed(path.parents):
                if model.parent in folder.parents and not folder.exists():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            write_whole(path, contents)
            undo.callback(path.unlink)
        write_whole(model, model_contents)
        undo.pop_all()

"""Permissions in the cache: what is made there is as open as its folder, whatever the umask.

That lets a group share one cache. Some libraries write files that only their owner can read.
"""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path


def make_folder(folder: Path, root: Path) -> None:
    """Make a folder under `root`. The root takes nothing from its parent, which may be /tmp."""
    if folder == root:
        root.mkdir(parents=True, exist_ok=True)
    elif not folder.is_dir():
        make_folder(folder.parent, root)
        folder.mkdir(exist_ok=True)
        share(folder)


def share(path: Path) -> None:
    """Give a file, or a folder and all that is in it, the mode and the group of its parent."""
    with suppress(OSError):  # it is someone else's, or the file system has no modes
        parent = path.parent.stat()
        path.chmod(stat.S_IMODE(parent.st_mode) & (0o3777 if path.is_dir() else 0o666))
        if path.stat().st_gid != parent.st_gid:
            os.chown(path, -1, parent.st_gid)
    for inner in path.iterdir() if path.is_dir() else ():
        share(inner)


def is_read_only(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.EROFS, errno.EACCES, errno.EPERM)

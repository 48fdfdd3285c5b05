"""Who may read a file that we write."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

_ACCESS_LIST = "system.posix_acl_access"


def copy_attributes(old: Path, new: Path) -> None:
    """Give `new` the owner, group, extended attributes and mode of `old`, where the caller may."""
    status = old.stat()
    for name in _attribute_names(old):
        with suppress(OSError):
            os.setxattr(new, name, os.getxattr(old, name))
    has_group = _set_owner(new, status.st_uid, status.st_gid) or _set_owner(new, -1, status.st_gid)
    shutil.copymode(old, new)
    if not has_group:
        _keep_only(new, _without_group_rights(status.st_mode))


def restrict_to_readers(copy: Path, source: Path) -> None:
    """Let no one but its owner read `copy` who couldn't read `source`."""
    if not source.is_file():
        return
    status = source.stat()
    allowed = status.st_mode
    if (group_only := allowed & ~_without_group_rights(allowed)) and (
        # With an access list, the mode's group bits are its mask, not the group's rights.
        _ACCESS_LIST in _attribute_names(source) or not _set_owner(copy, -1, status.st_gid)
    ):
        allowed &= ~group_only
    hidden = 0
    for read, rights in ((stat.S_IRGRP, stat.S_IRWXG), (stat.S_IROTH, stat.S_IRWXO)):
        hidden |= 0 if allowed & read else rights
    _keep_only(copy, ~hidden)


def _without_group_rights(mode: int) -> int:
    """The group gets no more than everyone has."""
    return mode & (~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3)


def _keep_only(path: Path, bits: int) -> None:
    mode = stat.S_IMODE(path.stat().st_mode)
    if mode & bits != mode:
        with suppress(PermissionError):  # a FAT drive has one mode for all its files
            path.chmod(mode & bits)


def _set_owner(path: Path, user: int, group: int) -> bool:
    try:
        if hasattr(os, "chown"):
            os.chown(path, user, group)
    except OSError:
        return False
    return True


def _attribute_names(path: Path) -> list[str]:
    with suppress(AttributeError, OSError):  # Python offers them on Linux only
        return os.listxattr(path)
    return []

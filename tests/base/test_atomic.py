import os
import stat
import sys

import pytest

from emphasize.base import atomic
from emphasize.base.atomic import atomic_file, write_text

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes or groups")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source").write_text("old")
    return tmp_path / "source"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def refuse(*_):
    raise PermissionError


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize(
    ("given", "expected"), [(0o600, 0o600), (0o640, 0o640), (0o400, 0o600), (0o777, 0o644)]
)
def test_a_copy_is_no_more_readable_than_its_source(source, given, expected, exists):
    source.chmod(given)
    copy = source.with_name("copy")
    if exists:
        copy.write_text("earlier")
    write_text(copy, "new", [source])
    assert mode(copy) == expected


def test_a_named_partial_file_is_private_from_the_start(source, monkeypatch):
    monkeypatch.setattr(atomic, "_open_unnamed", lambda _: None)
    source.chmod(0o600)
    with atomic_file(source.with_name("copy"), [source]):
        assert [mode(path) for path in source.parent.glob(".*.part")] == [0o600]


@pytest.mark.parametrize("name", ["source", "copy"])
def test_another_group_gains_no_rights(source, name, monkeypatch):
    source.chmod(0o640)
    monkeypatch.setattr(os, "chown", refuse)
    write_text(source.with_name(name), "new", [source])
    assert mode(source.with_name(name)) == 0o600


def test_a_replaced_file_keeps_its_owner_group_and_mode(source):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    os.chown(source, 1234, 5678)
    source.chmod(0o664)
    write_text(source, "new", [source])
    assert (source.stat().st_uid, source.stat().st_gid, mode(source)) == (1234, 5678, 0o664)


def test_a_replaced_file_keeps_its_extended_attributes(source):
    try:
        os.setxattr(source, "user.tags", b"week 1")
    except (AttributeError, OSError):
        pytest.skip("this system or drive has no extended attributes")
    write_text(source, "new", [source])
    assert (source.read_text(), os.getxattr(source, "user.tags")) == ("new", b"week 1")

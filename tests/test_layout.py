from collections import Counter

from tests.shared import ROOT


def test_no_folder_has_more_than_14_modules():
    modules = (path for path in ROOT.glob("src/**/*.py") if path.name != "__init__.py")
    counts = Counter(path.parent for path in modules)
    assert counts
    assert {folder: count for folder, count in counts.items() if count > 14} == {}

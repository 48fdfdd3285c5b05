import inspect

import pytest

from emphasize import Emphasizer
from emphasize.engine.settings import SETTINGS, Settings
from emphasize.engine.settings.values import split_terms
from tests.command_line import run
from tests.shared import ROOT


def test_the_library_takes_every_setting_with_its_default():
    parameters = inspect.signature(Emphasizer).parameters
    assert parameters.keys() == SETTINGS.keys()
    assert Settings.of(**{name: each.default for name, each in parameters.items()}) == Settings()


@pytest.mark.parametrize("name", SETTINGS)
def test_every_setting_is_documented(name):
    assert f"    {name}: " in Emphasizer.__doc__
    assert f"`--{name}`" in (ROOT / "docs/command-line.md").read_text("utf-8")
    assert f" {name}" in (ROOT / "docs/library.md").read_text("utf-8").replace("(", "( ")


@pytest.mark.parametrize(
    ("line", "mention"),
    [
        ('format = "1"', "without quotes"),
        ("format = 2", "upgrade"),
        ('taste = "mine"', "presenter or readers"),
        ("color = 7", "hex like"),
        ("model = [1]", "folders"),
        ('titles = "yes"', "true or false"),
    ],
)
def test_a_wrong_line_in_a_settings_file_gets_its_true_cause(line, mention, here):
    (here / "emphasize.toml").write_text(line)
    run("text", "Never give up").fails(2, "emphasize.toml", mention)


@pytest.mark.parametrize(
    ("listed", "terms"),
    [
        ("exam, standard deviation,", ["exam", "standard deviation"]),
        ("$250,000", ["$250,000"]),
        ("1,000,000 users,12,34,567,cost", ["1,000,000 users", "12,34,567", "cost"]),
        ("2024,2025,Q1,100%", ["2024", "2025", "Q1", "100%"]),
        ("100, 200", ["100", "200"]),
    ],
)
def test_commas_part_terms_but_not_numbers(listed, terms):
    assert split_terms(listed) == terms

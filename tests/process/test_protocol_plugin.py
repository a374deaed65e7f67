"""Follows "A protocol of your own" in docs/coins.md, with a real entry point."""

import re
import tomllib

import pytest

from tests.process.conftest import ROOT

PAGE = (ROOT / "docs/coins.md").read_text("utf-8").partition("## A protocol of your own")[2]
CODE, PROJECT, CONFIG = re.findall(r"(?s)```\w+\n(.*?)```", PAGE)[:3]
BYTES = '[[acceptor]]\nprotocol = "byte"\nport = "/dev/null"\ncoins = { 1 = 2 }\n'


def install(kiosk, code):
    """In the command's working folder, which `python -m` puts on the path."""
    project = tomllib.loads(PROJECT)["project"]
    [(group, entries)] = project["entry-points"].items()
    info = kiosk.folder / "token_folder-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
    lines = (f"{name} = {value}" for name, value in entries.items())
    (info / "entry_points.txt").write_text("\n".join([f"[{group}]", *lines]))
    (kiosk.folder / "token_folder.py").write_text(code)


def test_its_coin_is_credited_and_kept(kiosk):
    install(kiosk, CODE)
    kiosk.configure(CONFIG)
    cabinet = kiosk.start("terminal", "--mock", "--script", "-")
    assert cabinet.state()["credits"] == 0
    (kiosk.folder / "tokens/one").touch()
    cabinet.until(lambda state: state["credits"] == 5)
    assert cabinet.finish() == 0
    assert kiosk.meters()["coin_in"] == 5


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("import threading", "import no_such_library", "No module named 'no_such_library'"),
        ("@dataclass(frozen=True)", "", "put @dataclass(frozen=True) above TokenFolder"),
        ("return cls(folder", "return cls(1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_broken_one_is_named_and_the_others_keep_their_numbers(kiosk, right, wrong, said):
    install(kiosk, CODE.replace(right, wrong))
    kiosk.configure(f"cabinet.free_play = true\n{CONFIG}{BYTES}")
    checked = kiosk.run("check")
    assert checked.status == 0 and said in checked.output
    assert re.search(r"acceptor\[1\].protocol: .* this one is left out", checked.output)
    assert "acceptor 2, coin 1: 2 credits" in checked.output

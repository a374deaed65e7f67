"""Conventions of the source that no linter checks."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
PRODUCT = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8"))
    for package in ("kiosk", "hardware")
    for path in ROOT.glob(f"{package}/**/*.py")
}


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for tree in PRODUCT.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def is_a_condition(node):
    negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    cast = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("bool", "isinstance")
    return negated or cast or isinstance(node, ast.Compare | ast.BoolOp)


def is_text_or_a_list(node):
    return isinstance(node, ast.JoinedStr | ast.List | ast.Tuple) or isinstance(
        getattr(node, "value", None), str
    )


def test_no_text_or_list_is_multiplied_by_a_condition():
    found = [
        f"{path}:{node.lineno}"
        for path, tree in PRODUCT.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        if is_text_or_a_list(node.left) and is_a_condition(node.right)
    ]
    assert found == []


def test_the_bridge_loads_no_game_screen_or_device_so_that_it_stays_small():
    program = "import sys, kiosk.cli.room, kiosk.room.bridge; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    heavy = ("kiosk.cabinet", "kiosk.engine", "kiosk.screen", "hardware.signals", "tomlkit")
    assert "paho" in loaded and not [name for name in loaded if name.startswith(heavy)]

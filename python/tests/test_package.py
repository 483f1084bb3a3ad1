"""The manual's examples and the type stubs are true, and the package is whole."""

import doctest
import re
import subprocess
import sys
import tarfile

import tomllib

import sim
from support import ROOT


def test_the_manuals_examples():
    page = ROOT / "docs/python.md"
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, tried > 15) == (0, True)


def test_the_docstrings():
    assert doctest.testmod(sim).failed == 0
    for name in set(sim.__all__) - {"Game", "Strategy"}:
        item = getattr(sim, name)
        members = [member for key, member in vars(item).items() if callable(member) and not key.startswith("_")]
        assert all(each.__doc__ for each in [item, *members]), name


def test_the_stubs_match_the_module():
    ran = subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "sim._sim"], capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stdout


def versions(lock):
    return {(package["name"], package["version"]) for package in tomllib.loads(lock.read_text())["package"]}


def test_the_source_distribution_has_all_that_a_build_needs(folder):
    subprocess.run([sys.executable, "-m", "maturin", "sdist", "--out", folder], cwd=ROOT, check=True)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        packed = {name.split("/", 1)[1] for name in archive.getnames()}
    patterns = [
        "src/**/*.rs",
        "engine/src/**/*.rs",
        "engine/src/**/*.py",
        "games/*.toml",
        "strategies/*.rhai",
        "python/src/**/*.rs",
        "python/sim/*.py*",
    ]
    needed = {path.relative_to(ROOT).as_posix() for pattern in patterns for path in ROOT.glob(pattern)}
    assert needed | {"Cargo.lock", "pyproject.toml", "python/sim/py.typed", "LICENSES-THIRD-PARTY"} <= packed
    assert not [name for name in packed if name.endswith(".so")]

    # Cargo accepts it as maturin would call it, and keeps the locked versions.
    subprocess.run(["tar", "xf", next(folder.glob("*.tar.gz")), "--strip-components=1"], check=True)
    locked = (
        ["--locked"] if tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["maturin"].get("locked") else []
    )
    subprocess.run(["cargo", "tree", "--offline", "--package", "sim-python", *locked], capture_output=True, check=True)
    assert versions(folder / "Cargo.lock") <= versions(ROOT / "Cargo.lock")


def test_the_licences_are_those_of_the_linked_crates():
    ran = subprocess.run([sys.executable, "python/licences.py"], cwd=ROOT, capture_output=True, text=True, check=True)
    assert ran.stdout == (ROOT / "LICENSES-THIRD-PARTY").read_text()
    assert "rayon" in ran.stdout and "Permission is hereby granted" in ran.stdout

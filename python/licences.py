"""Prints the licence texts of the crates that the wheel or the page links. Its output is LICENSES-THIRD-PARTY."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

NOTICES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")
TARGETS = ("x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc", "wasm32-unknown-unknown")


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    targets = [f"--target={target}" for target in TARGETS]
    packages = ["--package=sim-python", "--package=sim-web"]
    tree = cargo("tree", *packages, "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    users = defaultdict(list)
    for crate in sorted(json.loads(cargo("metadata", "--format-version=1"))["packages"], key=lambda it: it["name"]):
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            files = sorted(Path(crate["manifest_path"]).parent.iterdir())
            notices = [file for file in files if file.is_file() and file.name.upper().startswith(NOTICES)]
            # Where there is a choice, the shortest licence will do.
            if "AND" not in crate["license"]:
                notices = [file for file in notices if "MIT" in file.name.upper()] or notices
            texts = [file.read_text(encoding="utf-8").strip() for file in notices]
            # A link to a licence elsewhere in its repository is packaged as the link's own text.
            texts = [text for text in texts if not text.startswith("../")]
            for text in texts or [f"Licensed under {crate['license']}. Its package has no copy of that text."]:
                users[text].append(crate["name"])
    print("The compiled module includes these crates, under these licences.")
    for text, names in users.items():
        print(f"\n{'=' * 80}\n{', '.join(dict.fromkeys(names))}\n{'=' * 80}\n\n{text}")


if __name__ == "__main__":
    main()

"""Prints the licenses of all that the programs link: licenses.py TARGET [NAME=FILE]..."""

import json
import re
import subprocess
import sys
from pathlib import Path

WORKSPACES = {"Cargo.toml": "counterpoint", "engine/checker/Cargo.toml": "counterpoint-types"}
# Crates that only a build script uses, but whose source that compiles into the program.
COMPILED = {"luau0-src"}
NOTICE = re.compile(r"(?i)(^|[-_.])(un)?licen[cs]e|^(copying|copyright|notice|authors)|^(ofl|ufl)|-regular\.txt$")
SOURCE = {".rs", ".py", ".json", ".toml", ".yml", ".html", ".tpl", ".h", ".c"}
# For a crate that ships no text: words by which another crate's copy of the standard one is known.
STANDARD = {
    "Apache-2.0": "APPENDIX: How to apply the Apache License",
    "MIT": "Permission is hereby granted, free of charge",
    "MPL-2.0": "Mozilla Public License Version 2.0",
    "BSD-3-Clause": "Redistribution and use in source and binary forms",
    "BSL-1.0": "Boost Software License",
    "Zlib": "This software is provided 'as-is'",
    "CC0-1.0": "CC0 1.0 Universal",
}


def run(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def crates(target):
    for manifest, program in WORKSPACES.items():
        options = ["--locked", "--manifest-path", manifest]
        tree = run("cargo", "tree", *options, "--target", target, "-p", program, "-e", "normal,no-proc-macro", "--prefix", "none")
        linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
        metadata = run("cargo", "metadata", *options, "--filter-platform", target, "--format-version", "1")
        for crate in json.loads(metadata)["packages"]:
            if crate["source"] and ((crate["name"], "v" + crate["version"]) in linked or crate["name"] in COMPILED):
                yield crate


def read(path):
    return Path(path).read_text(encoding="utf-8", errors="replace").strip()


def main(target, *others):
    users, bare = {}, []
    for crate in crates(target):
        name = f"{crate['name']} {crate['version']} ({crate['license'] or 'see its text'})"
        top = Path(crate["manifest_path"]).parent
        is_notice = lambda path: NOTICE.search(path.name) or path.parent.name.lower() == "licenses"
        files = [path for path in sorted(top.rglob("*")) if path.is_file() and path.suffix not in SOURCE and is_notice(path)]
        for path in files:
            users.setdefault(read(path), set()).add(name)
        if not files:
            bare.append((name, crate["license"] or "", crate["authors"] or [crate["repository"] or crate["name"]]))
    bare.append(("Rust's standard library (MIT OR Apache-2.0)", "Apache-2.0", ["The Rust Project Developers"]))
    shipped = list(users)
    for name, terms, authors in bare:
        words = next((words for known, words in STANDARD.items() if known in terms), None)
        text = words and min((text for text in shipped if words in text), key=len, default=None)
        if not text:
            sys.exit(f"{name} has no text of its license; add that to STANDARD in {__file__}")
        # The other crate's own notice comes before these words, unless the license has none.
        text = text[text.index(words):] if words.startswith(("Permission", "Redistribution", "This")) else text
        users.setdefault(text, set()).add(f"{name}, copyright {', '.join(authors)}")
    for name, path in (other.split("=", 1) for other in others):
        users.setdefault(read(path), set()).add(name)

    sys.stdout.reconfigure(encoding="utf-8")
    print("Counterpoint is built with the work of others, under the licenses below.")
    print("The source of each Rust library is published in Rust's package registry, under the name and version given.")
    for text, names in sorted(users.items(), key=lambda item: sorted(item[1])):
        print("\n" + "=" * 78, *sorted(names), "-" * 78, text, sep="\n")


main(*sys.argv[1:])

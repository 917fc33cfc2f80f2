# shellcheck shell=bash
# What the scripts that make packages share. They run at the top of the repository.

mkdir -p "${CARGO_TARGET_DIR:-target}"/{dist,tools}
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
dist=$target/dist
tools=$target/tools
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# Unlike a checkout's, a package's type checker is worth the time that it takes to optimize.
checker=(--manifest-path engine/checker/Cargo.toml --target-dir "$target/checker" --config profile.release.opt-level=1)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
umask 022

# Writes standard input to a file, whose folder is made if need be.
put() { mkdir -p "$(dirname "$1")" && cat >"$1"; }

# Fills a folder with the manual, the modules' sources and the licenses. It is given the folder, the
# Rust target, and NAME=FILE for the license of each library that the linker adds.
add_documents() {
  local folder=$1 triple=$2
  shift 2
  mkdir -p "$folder"
  cp -R README.md LICENSE docs examples modules "$folder/"
  python3 scripts/packaging/licenses.py "$triple" "$@" >"$folder/THIRD-PARTY-LICENSES.txt"
}

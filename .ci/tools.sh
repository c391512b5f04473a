# What the scripts of this folder share. They source it from the project's root.
# shellcheck shell=bash

# need COMMAND PACKAGE...: installs the Debian packages if the command is missing.
need() {
    command -v "$1" > /dev/null && return
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${@:2}"
}

# expect WHAT EXPECTED FOUND: fails unless the two are equal.
expect() {
    if [[ $2 != "$3" ]]; then
        echo "FAILED: $1 is '$3', not '$2'" >&2
        return 1
    fi
    echo "ok: $1 is $2"
}

# The published number of solutions for n = $1.
known_total() {
    grep "^$1," tests/data/known-counts.csv | cut -d, -f2
}

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export target

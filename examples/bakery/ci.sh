#!/bin/sh
set -e

run() {
    printf '\n$ %s\n' "$*"
    "$@"
}

run python --version
run make clean
run make compile
run make menu
run make test

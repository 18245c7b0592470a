#!/bin/bash
set -eu
echo "Cleaning"
rm out/old.txt || true
echo "Packaging"
pakcage out

set -ex
echo 1.2.0 > VERSION
rm old.txt || true
grep -q 1.3.0 VERSION
echo done

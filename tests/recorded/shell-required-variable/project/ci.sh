set -euxo pipefail
. ./lib.sh
echo "error reporting is on"
rm old.txt || true
package

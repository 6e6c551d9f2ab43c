#!/bin/sh
# Installs the bundle that it lies in, with no network: sh install.sh FOLDER
set -eu
umask 022

bundle=$(cd "$(dirname "$0")" && pwd)
target=${1:?Name a new folder to install into}
python=${PYTHON:-python3}
fail() { echo "$1" >&2 && exit 1; }

[ ! -e "$target" ] || fail "$target exists. Name a new folder, and keep the old install until the new one runs."
(cd "$bundle" && sha256sum --check --quiet SHA256SUMS) || fail "The bundle is damaged. Copy it again."
wanted=$(cat "$bundle/python-version")
found=$("$python" -c 'import sys; print(sys.implementation.cache_tag)')
[ "$found" = "$wanted" ] || fail "The bundle is for $wanted, and $python is $found. Name another with PYTHON=..."

"$python" -m venv "$target"
"$target/bin/python" -m pip --isolated --quiet --disable-pip-version-check install --no-index --no-cache-dir \
    "$bundle"/wheels/*.whl
cp -R "$bundle/models" "$target"
chmod -R a+rX "$target/models"
target=$(cd "$target" && pwd)
echo "Installed. Run $target/bin/sayso with HF_HUB_CACHE=$target/models and HF_HUB_OFFLINE=1."

#!/bin/sh
# Gathers all that an install with no network needs: bundle.sh FOLDER [EXTRAS]
# Wheels are built for one system, processor and minor version of Python, so run it where those match the target's.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
source=$here/../..
bundle=${1:?Name a new folder for the bundle}
extras=${2-encoder,mcp,model,mqtt,ocr,opcua,otel,postgresql}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$bundle"
"${PYTHON:-python3}" -m venv "$work"
pip() { "$work/bin/python" -m pip --quiet --disable-pip-version-check "$@"; }

# An isolated build would take whichever setuptools is newest.
pip install setuptools==84.2.1
pip wheel --use-pep517 --no-build-isolation --constraint "$source/constraints.txt" --wheel-dir "$bundle/wheels" \
    "$source${extras:+[$extras]}"
cp "$here/install.sh" "$bundle"
"$work/bin/python" -c 'import sys; print(sys.implementation.cache_tag)' >"$bundle/python-version"

mkdir "$bundle/models"
case ",$extras," in *,encoder,*)
    pip install --no-compile --no-index --find-links "$bundle/wheels" "sayso[encoder]"
    # Plain files, since a bundle may travel on a disk that has no links.
    HF_HUB_CACHE=$bundle/models HF_HUB_DISABLE_SYMLINKS=1 HF_HUB_DISABLE_SHARED_BLOBS=1 \
        "$work/bin/python" -I -c 'from sayso.tools import encoder; encoder.Encoder(encoder.DEFAULT)'
    (cd "$bundle"/models/models--*/snapshots/* && sha256sum --check --quiet "$here/encoder.sha256")
esac

cd "$bundle"
find . -type f -exec sha256sum {} + >"$work/sums"
cp "$work/sums" SHA256SUMS

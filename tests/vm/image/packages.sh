#!/bin/bash
# usage: PYTHON=... packages.sh OUT REQUIREMENT...
# What the installer downloads, for a guest with no network: wheels for pip, and for apt the two
# packages that only Raspberry Pi OS has, made here from the same libraries' wheels.
set -euo pipefail
out=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
pip=("$PYTHON" -m pip --quiet --python /usr/bin/python3) # the host's Debian is the guest's

"${pip[@]}" wheel --wheel-dir "$out/wheels" "$@" wheel
mkdir "$out/debs"
for name in lgpio rpi-lgpio; do
    "${pip[@]}" install --only-binary :all: --no-deps --no-compile --root-user-action ignore \
        --target "$work/$name/usr/lib/python3/dist-packages" "$name"
    mkdir "$work/$name/DEBIAN"
    printf '%s\n' "Package: python3-$name" "Version: 1" "Architecture: all" "Maintainer: none" \
        "Description: $name from its wheel" >"$work/$name/DEBIAN/control"
    dpkg-deb --build "$work/$name" "$out/debs/$name.deb" >/dev/null
done
cd "$out/debs"
dpkg-scanpackages . >Packages 2>/dev/null

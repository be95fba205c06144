#!/bin/bash
# usage: card.sh SYSTEM PACKAGES OUT
# Runs the real installer on a copy of the system, and makes the card's two partitions of it.
# It runs in a chroot because that is ten times faster than in the guest.
set -euo pipefail
system=$1 packages=$2 out=$3
checkout=$(readlink -f "$(dirname "$0")/../../..")
root=$out/root
trap 'rm -rf "$root"' EXIT
cp -a "$system" "$root"

cp -r "$packages" "$root/srv/packages"
echo 'deb [trusted=yes] file:/srv/packages/debs ./' >"$root/etc/apt/sources.list"
printf '[global]\nno-index = yes\nfind-links = /srv/packages/wheels\n' >"$root/etc/pip.conf"

mkdir -p "$root/boot/firmware/overlays" "$root/srv/yfj" "$root/proc/device-tree"
cp "$checkout"/tests/firmware/stock/* "$root/boot/firmware/"
touch "$root"/boot/firmware/overlays/{dwc2,spi0-0cs,spi0-1cs,spi1-1cs}.dtbo
sed -i 's,root=PARTUUID=[^ ]*,root=/dev/vda,' "$root/boot/firmware/cmdline.txt"
tar -C "$checkout" --exclude __pycache__ -c pyproject.toml README.md LICENSE firmware systemd \
    yfj_device | tar -C "$root/srv/yfj" -x

printf 'Raspberry Pi Zero 2 W Rev 1.0\0' >"$root/proc/device-tree/model"
env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 chroot "$root" /srv/yfj/firmware/install.sh
rm -r "$root/proc/device-tree"

# The guest is also the laptop, and the hands at the table.
cp "$checkout/firmware/laptop/70-yfj.rules" "$root/etc/udev/rules.d/"
cp -r "$checkout/tests/vm/guest" "$root/srv/guest"
chroot "$root" python3 -m compileall -q /srv/guest
cp "$root"/srv/guest/*.service "$root/etc/systemd/system/"
printf '%s\n' board gpio-sim dummy_hcd cdc_acm virtio_console >"$root/etc/modules-load.d/guest.conf"
systemctl --quiet --root="$root" enable header.service hands.service

mv "$root"/boot/{vmlinux,initrd-*} "$out/"
mformat -C -i "$out/boot.img" -T 32768 ::
mcopy -s -i "$out/boot.img" "$root"/boot/firmware/* ::
rm -r "$root"/boot/firmware/*
mke2fs -q -t ext4 -E lazy_itable_init=0 -d "$root" "$out/root.img" 1500M

#!/bin/bash
# usage: system.sh OUT KERNEL
# A small Debian 12 with systemd, standing in for a fresh Raspberry Pi OS Lite.
set -euo pipefail
out=$1 kernel=$2
version=$(ls "$kernel/lib/modules")

# shellcheck disable=SC2016 # these are apt's variables
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p)
packages=systemd-sysv,udev,kmod,e2fsprogs,initramfs-tools
packages+=,overlayroot,busybox,python3-venv,python3-spidev # what the installer would fetch
mmdebstrap --quiet --variant=apt --include="$packages" --aptopt='Acquire::Retries "3"' \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/man/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' bookworm "$out" "$mirror"

cp -r "$kernel/boot" "$out/"
cp -r "$kernel/lib/modules" "$out/usr/lib/"
printf '%s\n' MODULES=list COMPRESS=gzip RESUME=none FSTYPE=ext4 >"$out/etc/initramfs-tools/conf.d/guest"
printf '%s\n' virtio_pci virtio_blk ext4 crc32c >>"$out/etc/initramfs-tools/modules"
chroot "$out" mkinitramfs -o /boot/initrd-debian "$version"

cat >"$out/etc/fstab" <<FSTAB
/dev/vda / ext4 defaults,noatime 0 1
/dev/vdb /boot/firmware vfat defaults 0 0
FSTAB
echo box >"$out/etc/hostname"
: >"$out/etc/resolv.conf"
systemd-machine-id-setup --root="$out" 2>/dev/null

# Emulation is slow, so leave out what has no bearing on the box.
systemctl --quiet --root="$out" mask getty.target cryptsetup.target \
    modprobe@{drm,dm_mod,efi_pstore,fuse,loop}.service \
    systemd-{binfmt,random-seed,update-utmp,update-utmp-runlevel,pstore,user-sessions}.service \
    proc-sys-fs-binfmt_misc.automount dev-{hugepages,mqueue}.mount kmod-static-nodes.service \
    e2scrub_reap.service {e2scrub_all,fstrim,dpkg-db-backup}.timer
find "$out/usr/lib/systemd/system-generators" -type f ! -name systemd-fstab-generator -delete
mkdir -p "$out/etc/systemd/system/systemd-udev-trigger.service.d"
cat >"$out/etc/systemd/system/systemd-udev-trigger.service.d/guest.conf" <<UNIT
[Service]
ExecStart=
ExecStart=udevadm trigger --action=add -y vd? -y gpiochip* -y i2c-* -y spidev* -y dummy_udc* -y ttyGS*
UNIT

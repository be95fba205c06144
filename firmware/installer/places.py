"""Where everything goes on the Pi."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]

BOOT = "/boot/firmware"
CONFIG = f"{BOOT}/config.txt"
CMDLINE = f"{BOOT}/cmdline.txt"
BACKUP = ".before-yfj"  # beside each boot file, where any laptop can reach it

HOME = "/opt/yfj"
CURRENT = f"{HOME}/current"
SLOTS = ("a", "b")  # an upgrade is built in the one that is not playing
UNITS = "/etc/systemd/system"

# Units that wait for a network, write to the card unasked, or would take the console's port.
SILENCED = (
    "NetworkManager-wait-online.service",
    "systemd-networkd-wait-online.service",
    "apt-daily.timer",
    "apt-daily-upgrade.timer",
    "man-db.timer",
    "getty@ttyGS0.service",
    "serial-getty@ttyGS0.service",
)

# Each installed file, and its source in the checkout.
FILES = {
    f"{UNITS}/yfj.service": "systemd/yfj.service",
    f"{UNITS}/yfj-data.service": "systemd/yfj-data.service",
    f"{UNITS}/yfj-gadget.service": "systemd/yfj-gadget.service",
    f"{UNITS}/yfj-pins.service": "systemd/yfj-pins.service",
    f"{HOME}/usb-gadget.sh": "firmware/usb-gadget.sh",
    "/etc/modules-load.d/yfj.conf": "firmware/system/modules.conf",
    "/etc/systemd/journald.conf.d/yfj.conf": "firmware/system/journald.conf",
    "/etc/sysusers.d/yfj.conf": "firmware/system/sysusers.conf",
    "/etc/udev/rules.d/70-yfj-box.rules": "firmware/system/udev.rules",
    **{f"{UNITS}/{unit}.d/yfj.conf": "firmware/system/not-on-a-box.conf" for unit in SILENCED},
}

LINKS = {
    "/usr/local/bin/yfj": f"{CURRENT}/bin/yfj",
    f"{UNITS}/multi-user.target.wants/yfj.service": f"{UNITS}/yfj.service",
    f"{UNITS}/usb-gadget.target.wants/yfj-gadget.service": f"{UNITS}/yfj-gadget.service",
}

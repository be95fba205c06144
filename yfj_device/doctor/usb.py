"""Checks of the USB serial port that carries the admin console."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from yfj_device.doctor.finding import REINSTALL, Finding, fault, note, ok
from yfj_device.doctor.patient import Patient

PORT = "/dev/ttyGS0"
_GADGET = "/sys/kernel/config/usb_gadget/yfj"
_GETTYS = ("serial-getty@ttyGS0.service", "getty@ttyGS0.service")


def gadget(box: Patient) -> Iterator[Finding]:
    probe = box.probe
    controllers = probe.matching("/sys/class/udc/*")
    if not controllers:
        yield fault("USB", "the port is not in peripheral mode", REINSTALL)
        return
    controller = controllers[0]
    if probe.text(f"{_GADGET}/UDC") != PurePosixPath(controller).name:
        if other := probe.text(f"{controller}/function"):
            mend = "switch it off (for g_ether: sudo rpi-usb-gadget off) and reboot"
            yield fault("USB", f"another gadget, {other}, has the port", mend)
        else:
            mend = "run `sudo systemctl restart yfj-gadget`" if box.installed else REINSTALL
            yield fault("USB", "the serial gadget is not set up", mend)
    elif not probe.path(PORT).exists():
        yield fault("USB", f"there is no {PORT}", "run `sudo systemctl restart yfj-gadget`")
    elif gettys := [g for g in _GETTYS if probe.output("systemctl", "is-active", g) == "active"]:
        mend = f"run `sudo systemctl disable --now {gettys[0]}`"
        yield fault("USB", f"a login prompt on {PORT} takes the console's input", mend)
    elif probe.text(f"{controller}/state") == "configured":
        serial = probe.text(f"{_GADGET}/strings/0x409/serialnumber")
        yield ok("USB", f"a computer is connected, and sees serial number {serial}")
    else:
        mend = "if one is plugged in, use a data cable, and on a Zero the port nearest HDMI"
        yield note("USB", "ready, but no computer is connected", mend)

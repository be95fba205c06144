"""Turns Raspberry Pi OS into the box, from `firmware/install.sh` or on an SD card's first boot.

It starts on a stock system, so it needs only the standard library until the game is unpacked.
"""

LOCAL_CONSOLE = "/run/yfj/console"  # for a box that has no serial port to spare

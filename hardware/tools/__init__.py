"""Turns the pin layouts into parts lists, drawings and printable files, and checks them."""

from pathlib import Path

HARDWARE = Path(__file__).parent.parent

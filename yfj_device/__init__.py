"""A Raspberry Pi box that referees the card game You Fuckin' Joker."""

__version__ = "0.1.0"

"""The host's console: its commands, the serial line on the box, and the client on the laptop."""

"""What turns Raspberry Pi OS into the box. Not part of the installed package."""

"""What the console and its client both need to know."""

LOOK_SECONDS = 0.05  # between two looks of the live view of the buttons

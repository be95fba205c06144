"""Every setting is declared once here; the file, the console and the docs follow from that."""

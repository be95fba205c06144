"""The only code that touches pins and buses."""

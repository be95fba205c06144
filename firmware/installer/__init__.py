"""The installer behind firmware/install.sh. It runs on the standard library alone."""

"""What outlasts a power cut: the settings file and the record of rounds."""

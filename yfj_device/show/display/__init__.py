"""The screens, and the means of drawing them. Only `show.screen` imports these."""

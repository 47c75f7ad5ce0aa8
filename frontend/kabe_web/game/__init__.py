"""The game on the screen, which the features work on. `controller.py` ties its parts together."""

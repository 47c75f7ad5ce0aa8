"""Your record: solves, times, and the file that carries them to another device."""

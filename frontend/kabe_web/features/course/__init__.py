"""The Learn tab with its list of lessons, and the way through a lesson."""

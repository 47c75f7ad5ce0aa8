"""The panel that greets a solve."""

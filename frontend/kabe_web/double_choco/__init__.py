"""Double Choco on the page."""

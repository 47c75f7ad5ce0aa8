"""Double Choco's part of the page, where the player marks the edges between cells."""

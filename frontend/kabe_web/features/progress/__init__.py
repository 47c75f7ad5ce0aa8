"""What the player has learnt, which lessons, practice, hints and Home all share."""

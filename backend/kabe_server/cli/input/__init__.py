"""What the commands read: their options, their puzzle, and the site's settings."""

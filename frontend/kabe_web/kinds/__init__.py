"""What each kind of puzzle adds to the page: its controls, the text of its rules, and its styles."""

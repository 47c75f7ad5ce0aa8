"""Help for a setter: edits that give a draft exactly one solution, or fewer clues."""

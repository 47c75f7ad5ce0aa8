"""Reading the engine's steps and drawing them, for hints, walkthroughs and the technique guide."""

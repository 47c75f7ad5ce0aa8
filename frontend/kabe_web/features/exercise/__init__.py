"""One position in which the learner makes a move, and the screen that lessons and practice show it on."""

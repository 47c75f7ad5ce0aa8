"""Drawing a board as SVG shapes. Each kind adds the shapes of its own marks."""

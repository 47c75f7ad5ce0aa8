"""What other sites read about this one's puzzles: previews, oEmbed replies, feeds and the sitemap."""

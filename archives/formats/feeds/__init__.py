"""What publishing systems and news agencies write: WordPress exports, feeds and wire items."""

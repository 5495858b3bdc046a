"""Score sheets on their way in, through the preview, and out."""

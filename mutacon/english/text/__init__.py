"""Running text to sentences. Nothing here needs the parser."""

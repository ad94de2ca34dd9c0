"""Setting out on a journey, and going on when the clock has halted."""

"""Three `sayso serve` processes on one Redis, while they and it are killed and paused."""

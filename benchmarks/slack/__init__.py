"""From a signed Slack event to the posted answer: `sayso serve` beside Bolt with LangGraph."""

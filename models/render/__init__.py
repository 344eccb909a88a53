"""Sets tables, traces their light, and develops photographs of them."""

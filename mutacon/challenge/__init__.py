"""Makes the three-label sets `claims` and `challenge` from passages."""

"""The ways in which a claim can say more than its passage."""

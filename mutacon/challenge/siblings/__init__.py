"""Another thing of the same sort, of which the passage says nothing: tuples for arrays."""

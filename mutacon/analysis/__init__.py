"""What is done with a release: audits, evaluation, training, review and reports."""

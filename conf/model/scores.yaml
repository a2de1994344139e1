# Answers that were made elsewhere.
kind: scores
name: scores  # on the leaderboard
file: null  # a table with id and score; null writes the rows to score, and stops

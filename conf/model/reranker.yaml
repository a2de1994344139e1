# A cross-encoder with one output. The claim is its query, and its score goes through a sigmoid.
kind: reranker
name: ${.checkpoint}  # on the leaderboard
checkpoint: cross-encoder/ms-marco-MiniLM-L6-v2  # a hub name or a folder
revision: null  # null is the pin in conf/revisions.yaml, else main
allow_pickle: false  # true also loads pytorch_model.bin, which can run code

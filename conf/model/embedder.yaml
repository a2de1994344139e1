# An embedding model. Its score is the cosine of the two texts.
kind: embedder
name: ${.checkpoint}  # on the leaderboard
checkpoint: sentence-transformers/all-MiniLM-L6-v2  # a hub name or a folder
revision: null  # null is the pin in conf/revisions.yaml, else main
allow_pickle: false  # true also loads pytorch_model.bin, which can run code
pooling: mean  # mean, first or last token, as the model's card says
premise_prefix: ""  # such as "passage: "
hypothesis_prefix: ""  # such as "query: "

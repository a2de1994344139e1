# The strongest scorer here, and the slowest.
checkpoint: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli  # a hub name or a folder
revision: null  # null is the pin in conf/revisions.yaml, else main
allow_pickle: false  # true also loads pytorch_model.bin, which can run code
labels: null  # for nameless labels, in output order: [contradiction, neutral, entailment]

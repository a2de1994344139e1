# The quickest scorer, and small enough to fine-tune on a CPU.
checkpoint: cross-encoder/nli-MiniLM2-L6-H768  # a hub name or a folder
revision: null  # null is the pin in conf/revisions.yaml, else main
allow_pickle: false  # true also loads pytorch_model.bin, which can run code
labels: null  # for nameless labels, in output order: [contradiction, neutral, entailment]

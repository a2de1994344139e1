# How an audit measures. These defaults take seconds and load no neural model.
partial: ngram  # the model that reads the target alone: ngram or finetuned
full: ngram  # the model that reads everything: ngram, finetuned, or nli (a ready checkpoint)
plausibility: false  # add the baseline that sees only a language model's log-probabilities

folds: 5  # cross-validation, for a release or a single file
dev_share: 0.15  # of the training rows, held out for calibration when there is no dev split
# Larger sets are sampled by source sentence, and the output says so. null is no limit.
max_rows: 25000  # of a training split, or of a cross-validated set
max_claim_rows: 3000  # of `claims` and of `challenge`, whose rows hold whole passages
max_dev_rows: 2000
max_test_rows: 25000
# Below either, the audit says "too few rows". A strategy needs min_sources for a figure of its own.
min_rows: 100
min_sources: 10

giveaways:
  top: 10  # words listed for each label
  min_sources: 5  # source sentences that a word must occur with
  false_rate: 0.05  # the expected share of words that pass by luck

ngram:
  max_n: 2
  min_count: 2  # training rows that an n-gram must occur in
  inverse_penalty: 0.1  # logistic regression's C

finetune:
  checkpoint: sentence-transformers/all-MiniLM-L6-v2  # any encoder: a hub name or a folder
  revision: null  # null is the pin in conf/revisions.yaml, else main
  allow_pickle: false
  epochs: 2
  batch_size: 16
  learning_rate: 1.0e-4

nli: ${nli}  # for full=nli
grammar: ${grammar}  # the language model, for plausibility=true

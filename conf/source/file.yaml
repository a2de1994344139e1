# Your own text. conf/sentences/, conf/table/ and conf/documents/ hold the other keys.
defaults:
  - /sentences@_here_: default
  - /table@_here_: default
  - /documents@_here_: default
  - _self_

kind: file
path: ???  # a file, a folder or a glob
column: null  # the column with the text; null finds it where it is obvious

# For the dataset card.
name: a local file
licence: unknown  # a Hugging Face licence id, such as cc-by-4.0
credit: null
url: null

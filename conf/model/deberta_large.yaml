defaults:
  - /nli@_here_: deberta_large
  - _self_

kind: nli
name: deberta_large

defaults:
  - /nli@_here_: minilm
  - _self_

kind: nli
name: minilm

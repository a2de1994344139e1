defaults:
  - llm
  - _self_

name: flan_t5_small
checkpoint: google/flan-t5-small

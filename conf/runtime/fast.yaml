# The NLI scorer in int8 on ONNX Runtime, on the CPU.
# Other models run as under `exact`.
defaults:
  - exact
  - _self_

name: fast

# The commit of each hub checkpoint, used wherever a config says `revision: null`.
# A checkpoint that is not listed follows `main`. Manifests record the commit either way.
FacebookAI/roberta-large-mnli: "2a8f12d27941090092df78e4ba6f0928eb5eac98"
HuggingFaceTB/SmolLM2-135M-Instruct: "12fd25f77366fa6b3b4b768ec3050bf629380bac"
MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33: "262ae02f29173eec1c250f90804dc7edc677dcff"
cross-encoder/ms-marco-MiniLM-L6-v2: "233902d25c440f23af6f7d6e94d2946bac0bee0a"
cross-encoder/nli-MiniLM2-L6-H768: "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"
cross-encoder/nli-deberta-v3-small: "fa2804872c3b4bd748f38c0185cc85775361e735"
distilbert/distilgpt2: "2290a62682d06624634c1f46a6ad5be0f47f38aa"
google/flan-t5-base: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
google/flan-t5-small: "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab"
sentence-transformers/all-MiniLM-L6-v2: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"

# Each command runs `mutacon stage NAME`. A stage swaps its output in when it is complete, so outputs
# persist: a failed run leaves the last good one. A fingerprint covers a stage's settings, code,
# libraries and checkpoints, and the source files, lexicons and review sheets that the config names.
stages:
  configure:
    cmd: sh .dvc/stage.sh configure
    always_changed: true
    deps: [conf]
    outs:
      - params.yaml: {cache: false, persist: true}
      - conf.lock.yaml: {cache: false, persist: true}
  source:
    cmd: sh .dvc/stage.sh source
    params:
      - source
      - seed
      - conf.lock.yaml: [fingerprints.source]
    outs:
      - build/source: {persist: true}
  mutate:
    cmd: sh .dvc/stage.sh mutate
    deps: [build/source]
    params:
      - make
      - strategies
      - exclude
      - claims.kinds
      - claims.exclude
      - conf.lock.yaml: [fingerprints.mutate]
    outs:
      - build/mutate: {persist: true}
  filter:
    cmd: sh .dvc/stage.sh filter
    deps: [build/mutate]
    params:
      - grammar
      - balanced.max_squares
      - conf.lock.yaml: [fingerprints.filter]
    outs:
      - build/filter: {persist: true}
  score:
    cmd: sh .dvc/stage.sh score
    deps: [build/filter]
    params:
      - nli
      - runtime
      - conf.lock.yaml: [fingerprints.score]
    outs:
      - build/score: {persist: true}
  release:
    cmd: sh .dvc/stage.sh release
    deps: [build/source, build/mutate, build/filter, build/score]
    params:
      - release
      - balanced
      - claims.max_share
      - conf.lock.yaml: [fingerprints.release]
    outs:
      - build/release: {persist: true}
  audit:
    cmd: sh .dvc/stage.sh audit
    deps: [build/release]
    params:
      - audit
      - report
      - conf.lock.yaml: [fingerprints.audit]
    outs:
      - build/audit: {persist: true}
      - build/report.html: {persist: true}

metrics:
  - build/release/metrics.json
  - build/audit/metrics.json

plots:
  - build/release/plots/release_funnel.csv:
      {template: bar_horizontal, x: released, y: strategy, title: Released rows}
  - build/release/plots/release_scores.csv:
      {x: threshold, y: rows, title: Rows that each threshold keeps}
  - build/audit/plots/accuracy.csv:
      {template: bar_horizontal, x: accuracy, y: model, title: Audit baselines}
  - build/audit/plots/strategies.csv:
      {template: bar_horizontal, x: accuracy, y: strategy, title: One sentence alone}
  - build/audit/plots/confidence_shift.csv:
      {template: scatter, x: partial_input, y: full_input, title: Confidence shift}

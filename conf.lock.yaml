# Written by `dvc repro`, to tell edits of conf/ from edits of params.yaml.
fingerprints:
  source: 39b100f295e964c5fa9d8a394eb1f201
  mutate: 8d85e9d4696e4c066e5c0ef7ff335463
  filter: f77beb7be91c8f4c9c1f96ba57cb53ba
  score: 49b2947bf4f92973e9216b2bb037d67b
  release: bd6b4dc00b1bdceb7bc603f9f4df9e7e
  audit: f28bd2269766f92adef0a782950e8b82
overrides: {}
composed:
  runtime:
    name: exact
    batch_tokens: 1024
    gpu_batch_tokens: 16384
    cuda_precision: float16
  output_dir: build
  cache_dir: null
  seed: 0
  device: auto
  balanced:
    max_squares: 25
    entailment_threshold: 0.5
  source:
    limit: null
    sampling: random
    carry: []
    several_sentences: split
    wrapped: auto
    max_chars: 1000
    keep: []
    kind: sample
    name: MutaCon sample sentences
    licence: mit
    credit: Model-written for MutaCon
    url: null
    path: null
  strategies:
    word_flip:
      _target_: mutacon.strategies.word_flip.WordFlip
      max_per_sentence: 3
      lexicons:
      - lexicons/word_flip.tsv
    state_flip:
      _target_: mutacon.strategies.state_flip.StateFlip
      max_per_sentence: 2
      lexicons:
      - lexicons/state_flip.tsv
    phrase_flip:
      _target_: mutacon.strategies.phrase_flip.PhraseFlip
      max_per_sentence: 2
      lexicons:
      - lexicons/phrase_flip.tsv
    verb_flip:
      _target_: mutacon.strategies.verb_flip.VerbFlip
      max_per_sentence: 2
      lexicons:
      - lexicons/verb_flip.tsv
    role_swap:
      _target_: mutacon.strategies.role_swap.RoleSwap
      max_per_sentence: 2
      lexicons:
      - lexicons/roles.tsv
    direction_flip:
      _target_: mutacon.strategies.direction_flip.DirectionFlip
      max_per_sentence: 1
      lexicons:
      - lexicons/directions.tsv
    comparative_swap:
      _target_: mutacon.strategies.comparative_swap.ComparativeSwap
      max_per_sentence: 1
    number_change:
      _target_: mutacon.strategies.number_change.NumberChange
      max_per_sentence: 1
      changes:
        CARDINAL:
          step: 1
          scale: null
        ORDINAL:
          step: 1
          scale: null
        DATE:
          step: 1
          scale: null
        QUANTITY:
          step: null
          scale: 1.1
        MONEY:
          step: null
          scale: 1.1
        PERCENT:
          step: null
          scale: 1.1
      approximate_scale: 2
      natural: true
    modality_shift:
      _target_: mutacon.strategies.modality_shift.ModalityShift
      max_per_sentence: 1
      lexicons:
      - lexicons/modality_shift.tsv
    quantifier_shift:
      _target_: mutacon.strategies.quantifier_shift.QuantifierShift
      max_per_sentence: 2
      lexicons:
      - lexicons/quantifier_shift.tsv
    passive_agent_blind_swap:
      _target_: mutacon.strategies.passive_agent_blind_swap.PassiveAgentBlindSwap
      max_per_sentence: 1
      lexicons:
      - lexicons/roles.tsv
    temporal_aspect_flip:
      _target_: mutacon.strategies.temporal_aspect_flip.TemporalAspectFlip
      max_per_sentence: 2
      lexicons:
      - lexicons/temporal_aspect_flip.tsv
    preposition_tweak:
      _target_: mutacon.strategies.preposition_tweak.PrepositionTweak
      max_per_sentence: 3
      lexicons:
      - lexicons/preposition_tweak.tsv
  rewrites:
    abbreviation:
      _target_: mutacon.rewrites.substitution.Substitution
      lexicons:
      - lexicons/abbreviation.tsv
      house_style: true
    conjunct_order:
      _target_: mutacon.rewrites.conjunct_order.ConjunctOrder
    contraction:
      _target_: mutacon.rewrites.contraction.Contraction
    converse:
      _target_: mutacon.rewrites.converse.Converse
      lexicons:
      - lexicons/converse.tsv
    date_order:
      _target_: mutacon.rewrites.date_order.DateOrder
    function_word:
      _target_: mutacon.rewrites.substitution.Substitution
      lexicons:
      - lexicons/function_word.tsv
      house_style: false
    moved_adjunct:
      _target_: mutacon.rewrites.moved_adjunct.MovedAdjunct
    number_form:
      _target_: mutacon.rewrites.number_form.NumberForm
    optional_that:
      _target_: mutacon.rewrites.optional_that.OptionalThat
    possessive:
      _target_: mutacon.rewrites.possessive.Possessive
    relative_clause:
      _target_: mutacon.rewrites.relative_clause.RelativeClause
    repeated_subject:
      _target_: mutacon.rewrites.repeated_subject.RepeatedSubject
    spelling:
      _target_: mutacon.rewrites.substitution.Substitution
      lexicons:
      - lexicons/spelling.tsv
      house_style: true
    synonym:
      _target_: mutacon.rewrites.substitution.Substitution
      lexicons:
      - lexicons/synonym.tsv
      house_style: false
    voice:
      _target_: mutacon.rewrites.voice.Voice
      lexicons:
      - lexicons/voice.tsv
  claims:
    kinds:
      lexical:
        _target_: mutacon.challenge.kinds.lexical.Lexical
        strategies:
        - word_flip
        - state_flip
        - phrase_flip
        - verb_flip
        - preposition_tweak
        - number_change
        - cohyponym_swap
      role:
        _target_: mutacon.challenge.kinds.role.Role
        strategies:
        - role_swap
        - passive_agent_blind_swap
        - direction_flip
        - comparative_swap
        lexicons:
        - lexicons/voice.tsv
        - lexicons/claim_voice.tsv
        - lexicons/converse.tsv
      stance:
        _target_: mutacon.challenge.kinds.stance.Stance
        lexicons:
        - lexicons/stances.tsv
      strength:
        _target_: mutacon.challenge.kinds.strength.Strength
        lexicons:
        - lexicons/scales.tsv
      bound:
        _target_: mutacon.challenge.kinds.bound.Bound
        max_years: 9
      confusable:
        _target_: mutacon.challenge.kinds.confusable.Confusable
        max_per_slot: 2
        lexicons:
        - lexicons/siblings.tsv
      derived:
        _target_: mutacon.challenge.kinds.derived.Derived
      detail:
        _target_: mutacon.challenge.kinds.detail.Detail
        lexicons:
        - lexicons/details.tsv
        - lexicons/predicates.tsv
      period:
        _target_: mutacon.challenge.kinds.period.Period
      unit:
        _target_: mutacon.challenge.kinds.unit.Unit
        lexicons:
        - lexicons/units.tsv
    exclude: []
    max_words: 120
    max_groups: 3
    add_sentences: true
    max_tells:
      first: 2.5
      further: 1.5
    weights:
      confusable: 3
      derived: 6
      detail: 0.3
      lexical: 0.3
      role: 3
      unit: 3
    max_share: 0.3
    rewrites:
    - abbreviation
    - contraction
    - date_order
    - function_word
    - spelling
  grammar:
    kind: lm
    checkpoint: distilbert/distilgpt2
    revision: null
    allow_pickle: false
    threshold: -9.0
    offsets:
      cohyponym_swap: 0.0
      comparative_swap: -1.0
      direction_flip: 0.0
      modality_shift: -3.0
      negation: -5.0
      number_change: 0.0
      passive_agent_blind_swap: 0.0
      phrase_flip: 0.0
      preposition_tweak: -9.0
      quantifier_shift: -5.0
      role_swap: -5.0
      state_flip: 0.0
      temporal_aspect_flip: -14.0
      verb_flip: -5.0
      word_flip: 0.0
      rewrite: 0.0
  nli:
    checkpoint: FacebookAI/roberta-large-mnli
    revision: null
    allow_pickle: false
    labels: null
  engine:
    name: local
    workers: null
  audit:
    partial: ngram
    full: ngram
    plausibility: false
    folds: 5
    dev_share: 0.15
    max_rows: 25000
    max_claim_rows: 3000
    max_dev_rows: 2000
    max_test_rows: 25000
    min_rows: 100
    min_sources: 10
    giveaways:
      top: 10
      min_sources: 5
      false_rate: 0.05
    ngram:
      max_n: 2
      min_count: 2
      inverse_penalty: 0.1
    finetune:
      checkpoint: sentence-transformers/all-MiniLM-L6-v2
      revision: null
      allow_pickle: false
      epochs: 2
      batch_size: 16
      learning_rate: 0.0001
    nli:
      checkpoint: FacebookAI/roberta-large-mnli
      revision: null
      allow_pickle: false
      labels: null
    grammar:
      kind: lm
      checkpoint: distilbert/distilgpt2
      revision: null
      allow_pickle: false
      threshold: -9.0
      offsets:
        cohyponym_swap: 0.0
        comparative_swap: -1.0
        direction_flip: 0.0
        modality_shift: -3.0
        negation: -5.0
        number_change: 0.0
        passive_agent_blind_swap: 0.0
        phrase_flip: 0.0
        preposition_tweak: -9.0
        quantifier_shift: -5.0
        role_swap: -5.0
        state_flip: 0.0
        temporal_aspect_flip: -14.0
        verb_flip: -5.0
        word_flip: 0.0
        rewrite: 0.0
  report:
    table_rows: 5000
  make:
    mutants: true
    claims: true
  parser: en_core_web_sm
  natural_numbers: true
  exclude: []
  shard_size: 1000
  max_error_share: 0.5
  release:
    name: MutaCon release
    threshold: 0.5
    max_share: null
    reviews: []
    notes: null
    licence_file: null
    exports: []
    split:
      validation: 0.1
      test: 0.1
      group_by: null
  stop_after: null
  ablation: false
  dry_run: false
  dry_run_sentences: 40

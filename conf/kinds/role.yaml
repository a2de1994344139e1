# Keel defeated Marsh -> Marsh was defeated by Keel; Keel was defeated by Marsh
role:
  _target_: mutacon.challenge.kinds.role.Role
  # Those of the enabled strategies that exchange two phrases.
  strategies: [role_swap, passive_agent_blind_swap, direction_flip, comparative_swap]
  lexicons: [lexicons/voice.tsv, lexicons/claim_voice.tsv, lexicons/converse.tsv]

# {premise} and {hypothesis} are replaced by the sentences; all else is sent as written.
template: |-
  Sentence 1: {premise}
  Sentence 2: {hypothesis}
  Do the two sentences contradict each other? Yes or no?
  Answer:
# The spellings of each answer. The other files show the other sets of labels.
answers:
  contradiction: ["Yes", "yes"]
  not_contradiction: ["No", "no"]

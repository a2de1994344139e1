template: |-
  Document: {premise}
  Claim: {hypothesis}
  Is everything in the claim supported by the document? Yes or no?
  Answer:
answers:
  entailment: ["Yes", "yes"]
  not_entailment: ["No", "no"]

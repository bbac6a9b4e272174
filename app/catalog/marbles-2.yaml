extends: _marbles
name: marbles-2
title: "Marbles 2: the wall that never moved"
summary: >-
  A sliding wall takes the second marble's place. Moving it would certainly have changed either
  outcome, so the model predicts high ratings for both, and no asymmetry.
target: 66
departures:
  - The target is 66, which divides over two cells; the paper had 65.

task:
  idle: wall

words:
  runner: ""
  layout: >-
    A table from above, with a gate in the middle of its left wall. A marble lies at the right edge.
    The sliding wall stands {place}.
  rolls: The marble rolls straight towards the gate.
  stays: The sliding wall stayed {place}.
  goes_through: The marble went through the gate.
  misses: The marble missed the gate.

factors:
  outcome:
    through:
      outcome: through
      words:
        place: in the top left corner
        claim: The marble went through the gate because the wall did not move.
    missed:
      outcome: missed
      words:
        place: in front of the gate
        claim: The marble missed the gate because the wall did not move.

steps:
  story:
    text: |
      This is a marble table, seen from above. It has solid walls, and a **gate** in the left wall.

      A **sliding wall** is exactly as long as the gate. It can be in only two places: **in front of
      the gate**, or **in the top left corner**.

      You will see one short clip, and then answer a question about it.
  check:
    questions:
      places:
        text: Where can the sliding wall be?
        options:
          two: In front of the gate, or in the top left corner
          one: Only in front of the gate
          any: Anywhere on the table
        correct: two
        shuffle: true

order: [story, check, clip, judge, about_you]

analyses:
  - {type: descriptives, question: causation}
  - type: contrast
    question: causation
    name: Through against missed
    factors: [outcome]
    weights: {through: 1, missed: -1}

published:
  source: "Stephan, S., Willemsen, P., & Gerstenberg, T. (2017). Marbles in inaction: Counterfactual simulation and causation by omission. Proceedings of the 39th Annual Conference of the Cognitive Science Society, 1132–1137, experiment 2."
  n: 65
  eligibility: They came from Prolific. The paper names no further rule.
  scale: [0, 100]
  means:
    causation: {through: [87.51, 21.62], missed: [89.00, 23.21]}
  results:
    - "Through against missed: t(63) < 1."

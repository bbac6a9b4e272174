extends: _watchtower-lost
name: watchtower-3
title: "Watchtower 3: strength meets latency"
summary: >-
  Pigeons can get lost. The generalized model predicts that latency matters less when the causes
  are weak, because a slow cause then often acts alone.
target: 160
choices:
  - The paper prints the strength ratings for the faster and the slower tower, whichever was asked about. Each stands here for both questions, divided by 10.
departures:
  - The ANOVA of the strength ratings crosses strength, latency and the tower asked about. The paper's effect of the rated tower's latency is the interaction of the last two.
  - The story, the questions' wording and the drawings are causelab's own.

task:
  pigeons: 24

factors:
  strength:
    weak: {target: {strength: 12/24}, other: {strength: 12/24}}
    strong: {target: {strength: 20/24}, other: {strength: 20/24}}

steps:
  control:
    type: questions
    title: How many arrive?
    shuffle: true
    questions:
      target_strength:
        type: scale
        text: Out of 10 pigeons from the **{target_tower}**, how many would reach the palace?
        low: None
        high: All
        numbered: true
        models: [w_c]
      other_strength:
        type: scale
        text: Out of 10 pigeons from the **{other_tower}**, how many would reach the palace?
        low: None
        high: All
        numbered: true
        models: [w_a]

analyses:
  - {type: descriptives, question: singular}
  - type: contrast
    question: singular
    name: Strength by latency
    factors: [strength, latency]
    weights: {"weak, fast": -1, "weak, slow": 1, "strong, fast": 1, "strong, slow": -1}
  - type: contrast
    question: singular
    name: Fast against slow
    optional: true
    factors: [strength, latency]
    weights: {"weak, fast": 1, "weak, slow": -1, "strong, fast": 1, "strong, slow": -1}
  - type: contrast
    question: singular
    name: Weak above strong, for a slow target
    optional: true
    factors: [strength, latency]
    weights: {"weak, slow": 1, "strong, slow": -1}
    alternative: greater
  - type: contrast
    question: singular
    name: Strong above weak, for a fast target
    optional: true
    factors: [strength, latency]
    weights: {"strong, fast": 1, "weak, fast": -1}
    alternative: greater
  - {type: anova, question: singular, factors: [strength, latency]}
  - {type: anova, question: target_strength, also: [other_strength], factors: [strength, latency, question]}
  - {type: counterbalancing, question: singular}

published:
  source: "Stephan, Mayrhofer and Waldmann, in Stephan, S. (2019). Answering causal queries about singular cases (dissertation, University of Göttingen), appendix C, experiment 3."
  n: 160
  eligibility: They were adults on Prolific with English as their first language, A-levels or more, and an approval rate of at least 90%.
  means:
    singular:
      weak, fast: [0.67, 0.20]
      weak, slow: [0.40, 0.23]
      strong, fast: [0.75, 0.19]
      strong, slow: [0.29, 0.26]
    target_strength:
      weak, fast: [0.531, 0.118]
      weak, slow: [0.516, 0.107]
      strong, fast: [0.766, 0.186]
      strong, slow: [0.758, 0.175]
    other_strength:
      weak, fast: [0.516, 0.107]
      weak, slow: [0.531, 0.118]
      strong, fast: [0.758, 0.175]
      strong, slow: [0.766, 0.186]
  results:
    - "Strength by latency: t(156) = 2.68."
    - "Fast against slow: t(156) = 10.47. One-sided, weak was above strong for a slow target, t(156) = 2.17, and strong above weak for a fast one, t(156) = 1.62."
    - "Strength ratings rose with strength, F(1, 158) = 122.68, and did not depend on the rated tower's latency, F(1, 158) = 1.38."

extends: _watchtower-lost
name: watchtower-4
title: "Watchtower 4: strength meets latency, with more contrast"
summary: >-
  Watchtower 3 with strengths further apart and a larger sample. People also rate which pigeon
  would arrive first, which gives each person's own alpha.
target: 384
choices:
  - The paper asks whether strength distorts the belief about which pigeon is faster, and prints the means but no test. The contrast on `first_arrival` tests it.
departures:
  - The story, the questions' wording and the drawings are causelab's own.

task:
  pigeons: 30

factors:
  strength:
    weak: {target: {strength: 12/30}, other: {strength: 12/30}}
    strong: {target: {strength: 28/30}, other: {strength: 28/30}}

steps:
  test:
    questions:
      singular:
        models: [generalized, standard, alone, expected_latency, generalized_experienced, generalized_rated]
  control:
    type: questions
    title: Which is quicker?
    text: Suppose that both towers send a pigeon at the same moment.
    questions:
      first_arrival:
        type: scale
        text: Whose pigeon would reach the palace first?
        low: Definitely the {target_tower}'s
        middle: "50:50"
        high: Definitely the {other_tower}'s
        orientation: random
        models: [alpha, alpha_experienced]

analyses:
  - {type: descriptives, question: singular}
  - {type: anova, question: singular, factors: [strength, latency]}
  - type: contrast
    question: singular
    name: Strong against weak, for a fast target
    factors: [strength, latency]
    weights: {"strong, fast": 1, "weak, fast": -1}
  - type: contrast
    question: singular
    name: Weak against strong, for a slow target
    factors: [strength, latency]
    weights: {"weak, slow": 1, "strong, slow": -1}
  - {type: descriptives, question: first_arrival}
  - type: contrast
    question: first_arrival
    name: Strong causes make it clearer which is faster
    optional: true
    factors: [strength, latency]
    weights: {"strong, slow": 1, "strong, fast": -1, "weak, slow": -1, "weak, fast": 1}
  - {type: counterbalancing, question: singular}

published:
  source: "Stephan, Mayrhofer and Waldmann, in Stephan, S. (2019). Answering causal queries about singular cases (dissertation, University of Göttingen), appendix C, experiment 4."
  n: 384
  eligibility: They were adults on Prolific with English as their first language, A-levels or more, and an approval rate of at least 90%.
  means:
    singular:
      weak, fast: [0.62, 0.22]
      weak, slow: [0.39, 0.22]
      strong, fast: [0.81, 0.17]
      strong, slow: [0.23, 0.20]
  results:
    - "Latency: F(1, 380) = 381.02. Strength by latency: F(1, 380) = 71.19. No main effect of strength."
    - "Strong against weak: t(380) = 6.20 for a fast target, and 5.74 the other way for a slow one."
    - "Belief that the faster pigeon arrives first was 8.77 (SD 1.69) of 10 with strong causes, and 7.64 (SD 2.54) with weak ones. So alpha as rated, for the slow target, was .877 and .764."

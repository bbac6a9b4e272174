extends: _watchtower
name: watchtower-2
title: "Watchtower 2: variable latencies"
summary: >-
  Two causes that never fail start together. Does belief in one follow the chance that it acts
  first, across five pairs of gamma-distributed latencies?
target: 200
choices:
  - The n flights that arrive are the gamma quantiles (i - 0.5) / n (`quantiles`).
  - That rule gives G2 against G4 an experienced alpha of .249, as designed; i / (n + 1) gives .213.
  - The gamma shapes and their scale come from a figure in the authors' 2018 conference paper.
departures:
  - The story, the questions' wording and the drawings are causelab's own.

task:
  pigeons: 13

factors:
  # Gamma shapes, with a scale of 100 ms: a shape of 10 is a mean flight of one second.
  latency:
    G1/G5: {target: {shape: 10}, other: {shape: 30}}
    G2/G4: {target: {shape: 17.77}, other: {shape: 22}}
    G3/G3: {target: {shape: 20}, other: {shape: 20}}
    G4/G2: {target: {shape: 22}, other: {shape: 17.77}}
    G5/G1: {target: {shape: 30}, other: {shape: 10}}

analyses:
  - {type: descriptives, question: singular}
  - {type: anova, question: singular, factors: [latency]}
  - {type: trend, question: singular, factor: latency}
  - {type: counterbalancing, question: singular}

published:
  source: "Stephan, Mayrhofer and Waldmann, in Stephan, S. (2019). Answering causal queries about singular cases (dissertation, University of Göttingen), appendix C, experiment 2."
  n: 200
  eligibility: They were adults on Prolific with English as their first language, A-levels or more, and an approval rate of at least 90%.
  means:
    singular:
      G1/G5: [0.91, 0.10]
      G2/G4: [0.69, 0.22]
      G3/G3: [0.54, 0.24]
      G4/G2: [0.37, 0.19]
      G5/G1: [0.11, 0.12]
  results:
    - Only the linear trend was significant.
    - The generalized model correlated .99 with the condition means and .83 with individual ratings.

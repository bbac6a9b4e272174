extends: _interpolation
name: interpolation-1
title: "Interpolation 1: knowing more, expecting less"
summary: >-
  Everyone sees the same 48 cases. Does the effect seem less likely once a step between cause and
  effect has been discovered, although that changes nothing?
target: 144
departures:
  - The middle variable's four names are counterbalanced, so the target is 144; the paper had 140.

factors:
  structure:
    direct: {links: 1}
    indirect:
      links: 2
      words:
        mechanism: >-
          The link is **indirect**. First, {cause} can sometimes lead to **{middle_1}**, {nature_1}. That in turn
          can sometimes lead to {effect}.

counterbalance:
  middle:
    liver: {words: {middle_1: Hepatinosis, nature_1: a surplus of liver enzymes}}
    blood: {words: {middle_1: Sterolosis, nature_1: a surplus of cholesterol}}
    gut: {words: {middle_1: Bacillitis, nature_1: an infection of the gut}}
    fat: {words: {middle_1: Lipasitis, nature_1: a fault in how the body breaks down fat}}

steps:
  discovery:
    nodes:
      middle: {label: "{middle_1}", art: cells, when: {structure: indirect}}
    arrows:
      - {cause: cause, effect: effect, when: {structure: direct}}
      - {cause: cause, effect: middle}
      - {cause: middle, effect: effect}

analyses:
  - {type: contrast, name: Direct against indirect, question: predictive, factors: [structure], weights: {direct: 1, indirect: -1}}
  - {type: counterbalancing, question: predictive}

published:
  source: "Stephan, Tentori, Pighin and Waldmann, in Stephan, S. (2019). Answering causal queries about singular cases (dissertation, University of Göttingen), appendix G, experiment 1."
  n: 140
  eligibility: They came from Prolific, and had English as their first language and A-levels or more.
  scale: [0, 100]
  means:
    predictive: {direct: [68.47, 16.70], indirect: [56.30, 21.58]}
  results:
    - "Direct against indirect: t = 3.73, d = 0.63."

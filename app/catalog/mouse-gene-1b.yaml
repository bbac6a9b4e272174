extends: _mouse-gene-1
name: mouse-gene-1b
title: "Mouse gene 1b: was the effect there already?"
summary: >-
  The task of 1a, asking how likely it is that the mouse expressed the gene before it was treated.
  The answer shows which alpha people assume.
departures:
  - The target is 90, which divides over three cells; the paper recruited 88.

steps:
  one_mouse:
    questions:
      singular: null
      beforehand:
        type: slider
        text: How likely is it that this mouse already expressed the gene before the experiment?
        low: Certainly not
        high: Certainly
        models: [beforehand]

analyses:
  - {type: descriptives, question: general}
  - {type: descriptives, question: beforehand}
  - {type: trend, question: general, factor: base_rate}
  - {type: trend, question: beforehand, factor: base_rate}

published:
  source: "Stephan, S., & Waldmann, M. R. (2018). Preemption in singular causation judgments: A computational model. Topics in Cognitive Science, 10, 242–257, experiment 1b."
  n: 74
  eligibility: They came from Prolific, and had English as their first language.
  scale: [0, 100]
  means:
    general: {zero: [87.26, 21.70], third: [88.63, 17.70], half: [86.37, 22.88]}
    beforehand: {zero: [24.04, 19.08], third: [37.00, 19.19], half: [51.78, 11.16]}
  results:
    - "Linear trend: F(1, 71) = 0.02 for general ratings, and 34.40 for expression beforehand."

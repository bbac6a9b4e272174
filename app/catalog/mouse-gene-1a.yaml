extends: _mouse-gene-1
name: mouse-gene-1a
title: "Mouse gene 1a: a sufficient cause can be preempted"
summary: >-
  Every treated mouse expresses the gene. Does belief that the chemical caused it in one mouse fall
  as more control mice express it too, while belief in the general effect stays high?

analyses:
  - {type: descriptives, question: general}
  - {type: descriptives, question: singular}
  - {type: anova, question: general, also: [singular], factors: [base_rate, question]}
  - {type: trend, question: general, factor: base_rate}
  - {type: trend, question: singular, factor: base_rate}

published:
  source: "Stephan, S., & Waldmann, M. R. (2018). Preemption in singular causation judgments: A computational model. Topics in Cognitive Science, 10, 242–257, experiment 1a."
  n: 83
  eligibility: They came from Prolific, and had English as their first language.
  scale: [0, 100]
  means:
    general: {zero: [90.58, 17.01], third: [87.55, 22.12], half: [86.89, 17.39]}
    singular: {zero: [86.03, 17.21], third: [70.41, 22.28], half: [59.61, 16.96]}
  results:
    - "Linear trend: F(1, 80) = 0.50 for general ratings, and 25.93 for singular ones."

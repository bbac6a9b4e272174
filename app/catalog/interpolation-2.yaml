extends: _interpolation-three-links
name: interpolation-2
title: "Interpolation 2: organs, genes or molecules"
summary: >-
  Two steps are discovered between cause and effect. Does the weakening depend on whether they are
  described as physiological, genetic or molecular?
target: 510
choices:
  - The drawings are the same at every level of description.

words: {effect: GastroX, middle_1: Hepa17, middle_2: Spleno}

factors:
  description:
    physiological:
      words:
        nature: in which the fat in the stomach changes abnormally
        nature_1: an abnormal change of the fat in the liver
        nature_2: an abnormal change of the fat in the spleen
    genetic:
      words:
        nature: in which a gene in the stomach mutates abnormally
        nature_1: an abnormal mutation of a gene in the liver
        nature_2: an abnormal mutation of a gene in the spleen
    molecular:
      words:
        nature: in which enzyme molecules in the stomach take an abnormal shape
        nature_1: an abnormal shape of enzyme molecules in the liver
        nature_2: an abnormal shape of enzyme molecules in the spleen

analyses:
  - {type: anova, question: predictive, factors: [structure, description]}

published:
  source: "Stephan, Tentori, Pighin and Waldmann, in Stephan, S. (2019). Answering causal queries about singular cases (dissertation, University of Göttingen), appendix G, experiment 2."
  n: 510
  eligibility: They came from Prolific, and had English as their first language and A-levels or more.
  scale: [0, 100]
  means:
    predictive:
      "direct, physiological": [68.66, 16.63]
      "direct, genetic": [68.25, 17.92]
      "direct, molecular": [66.28, 16.47]
      "indirect, physiological": [59.18, 21.15]
      "indirect, genetic": [62.34, 21.99]
      "indirect, molecular": [58.06, 21.88]
  results:
    - "Structure: F(1, 504) = 20.78, d = .41. Description: F(2, 504) = 1.10. Interaction: F(2, 504) = 0.37."

extends: _interpolation
name: interpolation-5
title: "Interpolation 5: diamonds"
summary: >-
  The discovered mechanism is a chain, or two parallel chains of which either or both are needed.
  Does its form change how likely the effect seems?
target: 336
choices:
  - The word "or" or "and" stands between the arrows where a diamond's paths meet.
departures:
  - Which of the diamond's two paths serves as the chain is counterbalanced, so the target is 336; the paper had 329.

words:
  junction: ""
  meeting: ""

factors:
  structure:
    direct:
      links: 1
      words:
        mechanism: "The link is **direct**. Mice with {cause} are more likely to have {effect}."
    chain:
      links: 3
      words:
        mechanism: >-
          The link is **indirect**. Mice with {cause} are more likely to express the gene **{middle_1}**.
          That makes them more likely to produce the enzyme **{middle_2}**, which makes {effect} more likely.
    disjunctive:
      links: 3
      words:
        junction: or
        mechanism: &paths >-
          The link is **indirect, along two paths**. Mice with {cause} are more likely to express the genes
          **H41** and **C63**. H41 makes them more likely to produce the enzyme **DORA**, and C63 the enzyme **KELP**.
        meeting: "**Either enzyme alone** makes {effect} more likely, and it is most likely with both."
    conjunctive:
      links: 3
      words:
        junction: and
        mechanism: *paths
        meeting: "**Only both enzymes together** make {effect} more likely. One alone does nothing."

counterbalance:
  path:
    upper: {words: {middle_1: H41, middle_2: DORA}}
    lower: {words: {middle_1: C63, middle_2: KELP}}

steps:
  discovery:
    text: |
      After their study, the biologists had an idea of how the two are connected, and further data
      bore it out. {mechanism} {meeting}

      An arrow with a plus points from something to what it makes more likely.
    nodes:
      effect: {junction: "{junction}"}
      gene: {label: "Gene {middle_1}", art: gene, when: {structure: chain}}
      enzyme: {label: "Enzyme {middle_2}", art: enzyme, when: {structure: chain}}
      upper_gene: {label: Gene H41, art: gene, when: &diamond {structure: [disjunctive, conjunctive]}}
      lower_gene: {label: Gene C63, art: gene, when: *diamond}
      upper_enzyme: {label: Enzyme DORA, art: enzyme, when: *diamond}
      lower_enzyme: {label: Enzyme KELP, art: enzyme, when: *diamond}
    arrows:
      - {cause: cause, effect: effect, when: {structure: direct}}
      - {cause: cause, effect: gene}
      - {cause: gene, effect: enzyme}
      - {cause: enzyme, effect: effect}
      - {cause: cause, effect: upper_gene}
      - {cause: upper_gene, effect: upper_enzyme}
      - {cause: upper_enzyme, effect: effect}
      - {cause: cause, effect: lower_gene}
      - {cause: lower_gene, effect: lower_enzyme}
      - {cause: lower_enzyme, effect: effect}
  test:
    questions:
      predictive: {models: [observed]}

analyses:
  - {type: anova, question: predictive, factors: [structure]}
  - &contrast {type: contrast, question: predictive, factors: [structure], name: Direct against chain, weights: {direct: 1, chain: -1}}
  - {<<: *contrast, name: Direct against disjunctive, weights: {direct: 1, disjunctive: -1}}
  - {<<: *contrast, name: Direct against conjunctive, weights: {direct: 1, conjunctive: -1}}
  - {<<: *contrast, name: Disjunctive against conjunctive, weights: {disjunctive: 1, conjunctive: -1}}
  - {<<: *contrast, name: Chain against conjunctive, weights: {chain: 1, conjunctive: -1}}

published:
  source: "Stephan, Tentori, Pighin and Waldmann, in Stephan, S. (2019). Answering causal queries about singular cases (dissertation, University of Göttingen), appendix G, experiment 5."
  n: 329
  eligibility: They came from Prolific, and had English as their first language and A-levels or more.
  scale: [0, 100]
  means:
    predictive: {direct: [66.30, 18.31], chain: [60.83, 19.95], disjunctive: [58.82, 18.58], conjunctive: [53.00, 19.54]}
  results:
    - "Structure: F(3, 325) = 6.69."
    - "Direct against chain, t(325) = 1.84; against disjunctive, 2.51; against conjunctive, 4.43."
    - "Conjunctive against disjunctive, t(325) = 1.95; against chain, 2.63."

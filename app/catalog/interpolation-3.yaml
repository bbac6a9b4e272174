extends: _interpolation-three-links
name: interpolation-3
title: "Interpolation 3: disablers and contingency"
summary: >-
  Does naming things that can block each link weaken the relation further, and do the data still
  matter once a diagram has been shown?
target: 296
choices:
  - The paper prints a sample of 190, but its degrees of freedom imply 290. The target of 296 divides over eight cells.
  - Without named disablers, the text says that the disease has other causes too, as in experiment 1. With them it does not, like the text that the paper quotes.
departures:
  - The links are worded alike in every condition. Where the paper names disablers, it speaks of higher probabilities instead.

words:
  middle_1: Hepatinosis
  nature_1: a surplus of liver enzymes
  middle_2: Sterolosis
  nature_2: a surplus of cholesterol

factors:
  structure:
    direct:
      words:
        protection: >-
          They also found a **protective gene**: P32 makes {effect} less likely, as the arrow with a minus shows.
    indirect:
      words:
        protection: >-
          They also found three **protective genes**, shown by arrows with a minus. P14 makes {middle_1}
          less likely and P27 makes {middle_2} less likely, so both protect against {effect}. P32 makes
          {effect} itself less likely.
  disablers:
    unnamed: {words: {protection: The disease can have other causes too.}}
    named: {}
  contingency:
    high: {carriers_ill: 18}
    low: {carriers_ill: 11}

steps:
  discovery:
    text: |
      Some time later, the biologists worked out how the two are connected. {mechanism} An arrow with
      a plus points from something to what it makes more likely.

      {protection}
    nodes:
      first_guard: {label: Gene P14, art: shield, above: first, when: {structure: indirect, disablers: named}}
      second_guard: {label: Gene P27, art: shield, above: second, when: {structure: indirect, disablers: named}}
      last_guard: {label: Gene P32, art: shield, above: effect, when: {disablers: named}}
    arrows:
      - {cause: cause, effect: effect, when: {structure: direct}}
      - {cause: cause, effect: first}
      - {cause: first, effect: second}
      - {cause: second, effect: effect}
      - {cause: first_guard, effect: first, sign: minus}
      - {cause: second_guard, effect: second, sign: minus}
      - {cause: last_guard, effect: effect, sign: minus}

analyses:
  - {type: anova, question: predictive, factors: [structure, disablers, contingency]}

published:
  source: "Stephan, Tentori, Pighin and Waldmann, in Stephan, S. (2019). Answering causal queries about singular cases (dissertation, University of Göttingen), appendix G, experiment 3."
  eligibility: They came from Prolific, and had English as their first language and A-levels or more.
  results:
    - "Ratings were lower for the indirect structure: F(1, 282) = 15.80, d = .46."
    - "They were lower when disablers were named: F(1, 282) = 18.69, d = .51."
    - "They were higher for the high contingency: F(1, 282) = 9.03, d = .35. No interaction was significant."
    - "The means appear only in a figure. The sample is printed as 190, while the degrees of freedom imply 290."

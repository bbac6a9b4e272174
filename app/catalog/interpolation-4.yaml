extends: _interpolation
name: interpolation-4
title: "Interpolation 4: how strong is one link?"
summary: >-
  The more links share a fixed contingency, the stronger each must be. Do people's estimates of one
  link rise from a direct relation to chains of two and four?
target: 216
choices:
  - A chain with fewer than four links is asked about each of its links equally often. The column `asked_link` has the link that was asked about.
departures:
  - The paper draws the order of the middle variables and the link asked about at random. Both are counterbalanced here, so the target is 216; the paper had 210.
  - The paper's participants guessed silently before uncovering the disease. Here the guess uncovers it, and is recorded.

task: {carriers_ill: 10, others_ill: 0}

words:
  pace: >-
    For each mouse you first see whether it has the mutation. **Guess whether it has the disease**, and
    the answer is uncovered. You go at your own pace, and can turn back to earlier mice.
  equal: Assume that **all the links in this chain are equally strong**. The questions take one of them as an example.

factors:
  structure:
    direct: {links: 1, words: {equal: These questions are about the link in the diagram.}}
    two links:
      links: 2
      words:
        mechanism: >-
          The link is **indirect**. First, {cause} can sometimes lead to **{middle_1}**, {nature_1}. That in turn
          can sometimes lead to {effect}.
    four links:
      links: 4
      words:
        mechanism: >-
          The link is **indirect**. First, {cause} can sometimes lead to **{middle_1}**, {nature_1}. That can sometimes lead
          to **{middle_2}**, {nature_2}, which can sometimes lead to **{middle_3}**, {nature_3}. And that in turn
          can sometimes lead to {effect}.

counterbalance:
  asked_link: [1, 2, 3, 4]
  middles:
    HBS: {words: {middle_1: &h Hepatinosis, nature_1: &liver a surplus of liver enzymes, middle_2: &b Bacillitis, nature_2: &gut an infection of the gut, middle_3: &s Sterolosis, nature_3: &blood a surplus of cholesterol}}
    HSB: {words: {middle_1: *h, nature_1: *liver, middle_2: *s, nature_2: *blood, middle_3: *b, nature_3: *gut}}
    BHS: {words: {middle_1: *b, nature_1: *gut, middle_2: *h, nature_2: *liver, middle_3: *s, nature_3: *blood}}
    BSH: {words: {middle_1: *b, nature_1: *gut, middle_2: *s, nature_2: *blood, middle_3: *h, nature_3: *liver}}
    SHB: {words: {middle_1: *s, nature_1: *blood, middle_2: *h, nature_2: *liver, middle_3: *b, nature_3: *gut}}
    SBH: {words: {middle_1: *s, nature_1: *blood, middle_2: *b, nature_2: *gut, middle_3: *h, nature_3: *liver}}

steps:
  learning: {show_ms: null, mask_ms: null, guess: effect, look_back: true}
  discovery:
    nodes:
      first: {label: "{middle_1}", art: cells, when: {structure: [two links, four links]}}
      second: {label: "{middle_2}", art: cells, when: {structure: four links}}
      third: {label: "{middle_3}", art: cells, when: {structure: four links}}
    arrows:
      - {cause: cause, effect: effect, when: {structure: direct}}
      - {cause: cause, effect: first}
      - {cause: first, effect: effect, when: {structure: two links}}
      - {cause: first, effect: second}
      - {cause: second, effect: third}
      - {cause: third, effect: effect}
  test:
    title: One link
    text: "{equal}"
    marks: null
    questions:
      predictive: null
      given_parent:
        type: slider
        text: How likely is a mouse **with** {parent} to have {child}?
        low: It certainly does not have it
        high: It certainly has it
        models: [link_given_parent, observed]
      without_parent:
        type: slider
        text: How likely is a mouse **without** {parent} to have {child}?
        low: It certainly does not have it
        high: It certainly has it
        models: [link_without_parent]

analyses:
  - {type: anova, question: given_parent, also: [without_parent], factors: [structure, question]}

published:
  source: "Stephan, Tentori, Pighin and Waldmann, in Stephan, S. (2019). Answering causal queries about singular cases (dissertation, University of Göttingen), appendix G, experiment 4."
  n: 210
  eligibility: They came from Prolific, and had English as their first language and A-levels or more.
  results:
    - "Ratings were higher with the parent than without it: F(1, 207) = 224.73, d = 1.47."
    - "Neither the structure nor the interaction was significant. The means appear only in a figure."

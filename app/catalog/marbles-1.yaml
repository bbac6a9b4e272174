extends: _marbles
name: marbles-1
title: "Marbles 1: the hit that never came"
summary: >-
  A marble goes through a gate or misses it while another lies still. The counterfactual simulation
  model predicts that the omission counts as a cause as far as an imagined hit would have changed
  the outcome, and that expectations decide which hits are imagined.
target: 480
choices:
  - The four primer shots for each outcome are causelab's own, and come in random order.
  - The paper prints no noise values. Those here were fitted to the authors' ratings, so a fit to those ratings is no test of them.
  - The contrasts are one-sided, as the paper's p < .05 for t = 1.73 implies.
departures:
  - The target is 480, which divides over twelve cells; the paper had 476.
  - The ANOVA splits the paper's six combinations of expectation and outcome into two factors.

words:
  game: ""
  coming: You will see one short clip, and then answer a question about it.

factors:
  query: [causation, probability]
  expectation:
    none: {expectation: none, noise_2021: 0.4}
    statistical:
      expectation: statistical
      noise: 0.1
      noise_2021: 0.08
      words:
        coming: You will see {primers} short clips and then a final one. We will ask you about the final clip.
    social:
      expectation: social
      noise: 0.02
      noise_2021: 0.04
      words:
        game: >-
          The clip is from a game between two players. **{runner_player}** flicks marble B and wants
          it to go through the gate. **{striker_player}** has marble A and wants to **{aim}**.
  outcome:
    through:
      outcome: through
      primers:
        - {delay_ms: 300, direction: 140, speed: 300}
        - {delay_ms: 600, direction: 150, speed: 340}
        - {delay_ms: 900, direction: 156, speed: 400}
        - {delay_ms: 1200, direction: 160, speed: 440}
      words:
        aim: keep marble B out of the gate
        claim: Marble B went through the gate because marble A did not hit it.
        otherwise: missed
    missed:
      outcome: missed
      primers:
        - {delay_ms: 300, direction: 133, speed: 300}
        - {delay_ms: 600, direction: 141, speed: 340}
        - {delay_ms: 900, direction: 147, speed: 400}
        - {delay_ms: 1200, direction: 156, speed: 440}
      words:
        aim: help marble B through the gate
        claim: Marble B missed the gate because marble A did not hit it.
        otherwise: gone through
        rolls: Marble B rolls from the top right towards the wall below the gate.

steps:
  story:
    text: |
      This is a marble table, seen from above. It has solid walls, and a **gate** in the left wall.
      On it lie two marbles, **A** and **B**. They bounce off the walls and off each other.

      {game}

      {coming}
  check:
    questions:
      hindering:
        when: {expectation: social, outcome: through}
        text: What does {striker_player} want?
        options: &aims
          help: To help marble B through the gate
          hinder: To keep marble B out of the gate
          own: To get marble A through the gate
        correct: hinder
        shuffle: true
      helping:
        when: {expectation: social, outcome: missed}
        text: What does {striker_player} want?
        options: *aims
        correct: help
        shuffle: true
  primers:
    type: task
    phase: primers
    title: Watch what happens
  final:
    type: page
    title: The final clip
    text: One more clip follows. Watch it closely, because the question is about this one.
  judge:
    questions:
      causation:
        when: {query: causation}
        models: [simulation, simulation_2021, simulation_blind]
      probability:
        type: slider
        when: {query: probability}
        text: Suppose that marble A had hit marble B. **How likely is it that marble B would have {otherwise} the gate?**
        low: Certainly not
        high: Certainly
        models: [simulation, simulation_2021, simulation_blind]

order:
  - story
  - check
  - {when: {expectation: statistical}, steps: [primers, final]}
  - clip
  - judge
  - about_you

analyses:
  - {type: anova, question: causation, also: [probability], factors: [question, expectation, outcome]}
  - &contrast
    type: contrast
    question: causation
    also: [probability]
    factors: [question, expectation, outcome]
    alternative: greater
    name: "Causation, no expectation: through above missed"
    weights: {"causation, none, through": 1, "causation, none, missed": -1}
  - <<: *contrast
    name: "Causation, statistical: through above missed"
    weights: {"causation, statistical, through": 1, "causation, statistical, missed": -1}
  - <<: *contrast
    name: "Causation, social: through above missed"
    weights: {"causation, social, through": 1, "causation, social, missed": -1}
  - <<: *contrast
    name: "Causation: an expectation above none"
    weights:
      causation, none, through: -2
      causation, none, missed: -2
      causation, statistical, through: 1
      causation, statistical, missed: 1
      causation, social, through: 1
      causation, social, missed: 1
  - <<: *contrast
    name: "Probability, no expectation: through above missed"
    weights: {"probability, none, through": 1, "probability, none, missed": -1}
  - <<: *contrast
    name: "Probability, statistical: through above missed"
    weights: {"probability, statistical, through": 1, "probability, statistical, missed": -1}
  - <<: *contrast
    name: "Probability, social: through above missed"
    weights: {"probability, social, through": 1, "probability, social, missed": -1}
  - <<: *contrast
    name: "Probability: an expectation above none"
    weights:
      probability, none, through: -2
      probability, none, missed: -2
      probability, statistical, through: 1
      probability, statistical, missed: 1
      probability, social, through: 1
      probability, social, missed: 1

published:
  source: "Stephan, S., Willemsen, P., & Gerstenberg, T. (2017). Marbles in inaction: Counterfactual simulation and causation by omission. Proceedings of the 39th Annual Conference of the Cognitive Science Society, 1132–1137, experiment 1."
  n: 476
  eligibility: They came from Prolific. The paper names no further rule.
  scale: [0, 100]
  means:
    causation:
      "causation, none, through": [50.15, 36.54]
      "causation, none, missed": [27.20, 33.50]
      "causation, statistical, through": [64.00, 36.25]
      "causation, statistical, missed": [48.83, 39.66]
      "causation, social, through": [86.50, 29.28]
      "causation, social, missed": [60.52, 39.21]
    probability:
      "probability, none, through": [59.17, 28.85]
      "probability, none, missed": [42.50, 27.38]
      "probability, statistical, through": [68.15, 25.96]
      "probability, statistical, missed": [55.38, 32.27]
      "probability, social, through": [66.98, 23.85]
      "probability, social, missed": [62.38, 24.94]
  results:
    - "The paper shows the means only in a figure. These are computed from the ratings that its authors share (cicl-stanford/omission)."
    - "The six combinations of expectation and outcome: F(5, 464) = 14.51. Question: F(1, 464) < 1. Their interaction: F(5, 464) = 2.74."
    - "Causation: through was above missed under every expectation, with t(464) = 3.21 under none. An expectation above none: t(464) = 5.98."
    - "Probability, through above missed: t(464) = 2.33 with no expectation, 1.73 with a statistical one, and below 1 with a social one. An expectation above none: t(464) = 2.82."
    - "The model's r was .97 with the causal ratings (RMSE 6.06 on 0 to 100), and .97 with the probability ratings (RMSE 14.00)."

extends: _sensitive-chains
name: sensitive-chains-1
title: "Sensitive chains 1: one fish among many"
summary: >-
  Noise makes one fish's brain active and its antenna light up. If no other fish reacts, does the
  noise seem less crucial even in that one?
public_title: An unknown fish
target: 106

task: {kind: fish, exemplars: 10, switches: shared}

words:
  exemplar: Fish
  switch: Sound
  cause: Loudspeaker
  mediator: Brain area
  effect: Antenna
  switch_hint: Switch the sound on, and watch what happens.
  has_cause: there is noise
  lacks_cause: there is no noise
  has_mediator: the brain area is active
  lacks_mediator: the brain area is not active
  has_effect: the antenna lights up
  effect_to: the antenna to light up

steps:
  story:
    title: A catch from the deep
    text: |
      You are a marine biologist, and have caught a fish that nobody has seen before. You call it
      **Fish 1**. The tip of its antenna can light up.

      You want to know whether **noise** makes one **area of its brain** active, and whether the
      **antenna** then lights up. A loudspeaker stands in the tank, and the monitor below shows the
      activity of that brain area.
  more:
    title: More of the same kind
    text: |
      On your next trip you catch **{others} more fish of the same kind**. Each gets a tank, a
      loudspeaker and a monitor, just like Fish 1.

      You will now test all {exemplars} together. One switch works all the loudspeakers.

analyses:
  - &drop
    type: contrast
    question: cause_before
    also: [cause_after, mediator_before, mediator_after]
    factors: [sensitivity, question]
    name: Ratings drop more if the chain is sensitive
    weights:
      "sensitive, cause_before": 1
      "sensitive, cause_after": -1
      "sensitive, mediator_before": 1
      "sensitive, mediator_after": -1
      "insensitive, cause_before": -1
      "insensitive, cause_after": 1
      "insensitive, mediator_before": -1
      "insensitive, mediator_after": 1
  - <<: *drop
    name: That holds more for the first step than for the second
    weights:
      "sensitive, cause_before": 1
      "sensitive, cause_after": -1
      "sensitive, mediator_before": -1
      "sensitive, mediator_after": 1
      "insensitive, cause_before": -1
      "insensitive, cause_after": 1
      "insensitive, mediator_before": 1
      "insensitive, mediator_after": -1
  # Manipulation checks: no difference is expected in the first, and one in the second.
  - type: contrast
    optional: true
    name: In the first fish, remembered delta P from the first step against that from the second, if the chain is sensitive
    question: one_effect_given_cause
    also: [one_effect_without_cause, one_effect_given_mediator, one_effect_without_mediator]
    factors: [sensitivity, question]
    weights:
      "sensitive, one_effect_given_cause": 1
      "sensitive, one_effect_without_cause": -1
      "sensitive, one_effect_given_mediator": -1
      "sensitive, one_effect_without_mediator": 1
  - type: contrast
    optional: true
    name: In all fish, remembered delta P from the first step, insensitive against sensitive
    question: all_effect_given_cause
    also: [all_effect_without_cause]
    factors: [sensitivity, question]
    weights: {"insensitive, all_effect_given_cause": 1, "insensitive, all_effect_without_cause": -1, "sensitive, all_effect_given_cause": -1, "sensitive, all_effect_without_cause": 1}

published:
  source: "Nagel, J., & Stephan, S. (2016). Explanations in causal chains: Selecting distal causes requires exportable mechanisms. Proceedings of the 38th Annual Conference of the Cognitive Science Society, 806–812, experiment 1."
  n: 106
  eligibility: They came from an online panel, and passed an attention check at the end.
  results:
    - "Sensitivity by time of rating: F(1, 104) = 8.61."
    - "Sensitivity by time of rating by step: F(1, 104) = 3.64. The means appear only in a figure."
    - "Manipulation check, reported without statistics: with a sensitive chain, delta P in the first fish was remembered as no lower from the first step than from the second."

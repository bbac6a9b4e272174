extends: _sensitive-chains
name: sensitive-chains-2
title: "Sensitive chains 2: one machine among many"
summary: >-
  The same question for a machine whose first two steps are alike: a single gear and a set of gears,
  in either order.
public_title: An unknown machine
target: 216
choices:
  - The machine's delays are those of the fish.

task: {kind: machine, exemplars: 6, switches: separate}

factors:
  complexity:
    complex: {gearbox: second, words: {first: the single gear, second: the set of gears, cause: Single gear, mediator: Set of gears}}
    simple: {gearbox: first, words: {first: the set of gears, second: the single gear, cause: Set of gears, mediator: Single gear}}

words:
  exemplar: Machine
  switch: Power
  "on": turning
  "off": still
  cause: Left part
  mediator: Middle part
  effect: Fan
  switch_hint: Try every switch, and watch what happens.
  has_cause: "{first} turns"
  lacks_cause: "{first} stands still"
  has_mediator: "{second} turns"
  lacks_mediator: "{second} stands still"
  has_effect: the fan turns
  effect_to: the fan to turn

steps:
  story:
    title: A find in the workshop
    text: |
      In an old workshop you come across a machine of a kind that you do not know. You call it
      **Machine 1**.

      Through its windows you see three parts: **{first}** on the left, **{second}** in the middle,
      and **a fan** on the right. A switch sets the left part in motion. You want to know how the
      three are connected.
  more:
    title: More of the same kind
    text: |
      In the next room you find **{others} more machines** that look just like Machine 1.

      You will now test all {exemplars}. Each has a switch of its own, which sets its left part in motion.

analyses:
  - &drop
    type: contrast
    question: cause_before
    also: [cause_after, mediator_before, mediator_after]
    factors: [sensitivity, complexity, question]
    name: Ratings drop more if the chain is sensitive
    weights:
      "sensitive, complex, cause_before": 1
      "sensitive, complex, cause_after": -1
      "sensitive, complex, mediator_before": 1
      "sensitive, complex, mediator_after": -1
      "sensitive, simple, cause_before": 1
      "sensitive, simple, cause_after": -1
      "sensitive, simple, mediator_before": 1
      "sensitive, simple, mediator_after": -1
      "insensitive, complex, cause_before": -1
      "insensitive, complex, cause_after": 1
      "insensitive, complex, mediator_before": -1
      "insensitive, complex, mediator_after": 1
      "insensitive, simple, cause_before": -1
      "insensitive, simple, cause_after": 1
      "insensitive, simple, mediator_before": -1
      "insensitive, simple, mediator_after": 1
  - <<: *drop
    name: That holds more for the first step than for the second
    weights:
      "sensitive, complex, cause_before": 1
      "sensitive, complex, cause_after": -1
      "sensitive, complex, mediator_before": -1
      "sensitive, complex, mediator_after": 1
      "sensitive, simple, cause_before": 1
      "sensitive, simple, cause_after": -1
      "sensitive, simple, mediator_before": -1
      "sensitive, simple, mediator_after": 1
      "insensitive, complex, cause_before": -1
      "insensitive, complex, cause_after": 1
      "insensitive, complex, mediator_before": 1
      "insensitive, complex, mediator_after": -1
      "insensitive, simple, cause_before": -1
      "insensitive, simple, cause_after": 1
      "insensitive, simple, mediator_before": 1
      "insensitive, simple, mediator_after": -1
  # Manipulation checks: no difference is expected in the first, and one in the second.
  - type: contrast
    optional: true
    name: In the first machine, remembered delta P from the first step against that from the second, if the chain is sensitive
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
    name: In all machines, remembered delta P from the first step, insensitive against sensitive
    question: all_effect_given_cause
    also: [all_effect_without_cause]
    factors: [sensitivity, question]
    weights: {"insensitive, all_effect_given_cause": 1, "insensitive, all_effect_without_cause": -1, "sensitive, all_effect_given_cause": -1, "sensitive, all_effect_without_cause": 1}

published:
  source: "Nagel, J., & Stephan, S. (2016). Explanations in causal chains: Selecting distal causes requires exportable mechanisms. Proceedings of the 38th Annual Conference of the Cognitive Science Society, 806–812, experiment 2."
  n: 216
  eligibility: They came from an online panel, and passed an attention check at the end.
  results:
    - "Sensitivity by time of rating: F(1, 212) = 13.02."
    - "Sensitivity by time of rating by step: F(1, 212) = 12.23."
    - "Which part came first had no effect. The means appear only in a figure."
    - "Manipulation check, reported without statistics: with a sensitive chain, delta P in the first machine was remembered as no lower from the first step than from the second."

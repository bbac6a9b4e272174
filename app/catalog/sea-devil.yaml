extends: _attentive
name: sea-devil
title: "Sea devil: a necessary cause, weak or strong"
summary: >-
  A fish's antenna never flashes in silence, so every flash under noise should be due to the noise.
  Is that believed less when flashes are rare, and the causal link itself is less certain?
public_title: A fish from the deep sea
paradigm: sea_devil
target: 56
choices:
  - The trials on which the antenna flashes are the same for everyone (`noisy_flashes`).
  - The four questions come in a fixed order, each with a picture of one trial.
  - The paper's table labels its third question "e, not c", but its text describes a noisy trial without a flash. The text is followed.
departures:
  - The story, the questions' wording and the drawings are causelab's own.

factors:
  contingency:
    low: {noisy_flashes: [3, 8, 14, 17]}
    high: {noisy_flashes: [1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 13, 15, 16, 18, 19, 20]}

words:
  silent_scene: The fish faces a silent loudspeaker. Its antenna is dark.
  flash_scene: Sound comes from the loudspeaker, and the fish's antenna flashes.
  dark_scene: Sound comes from the loudspeaker, and the fish's antenna stays dark.

debriefing: |
  We study how knowledge of what usually happens bears on judgments of what happened on one occasion.
  The fish and the results were invented.

steps:
  story:
    type: page
    title: The sea devil
    scene: silent
    text: |
      You are a biologist, and your aquarium has one **sea devil**. This deep-sea fish has an antenna
      whose tip can flash. You wonder whether **noise** makes it flash.

      So you have put the fish in front of a loudspeaker {observations} times. In each of these trials
      the loudspeaker was **off at first, and then on**. You noted each time whether the antenna flashed.
  briefing:
    type: page
    title: How to read the results
    scene: flash
    text: |
      White **sound waves** show that the loudspeaker is on.

      A **yellow tip with rays** shows that the antenna flashed. Otherwise the tip is blue.

      You will first see all the trials in silence, and then the same trials with noise.
  silence:
    type: table
    title: With the loudspeaker off
    text: This is the fish at the start of each of the {observations} trials, **in silence**.
    unit: Trial
    variables: &variables
      cause: {label: Loudspeaker, present: "On", absent: "Off"}
      effect: {label: Antenna, present: Flashes, absent: Dark}
    only: {cause: false}
    per_row: 4
  noise:
    type: table
    title: With the loudspeaker on
    text: This is the same fish in the same trials, **once the noise had begun**. Take a good look before you go on.
    unit: Trial
    variables: *variables
    only: {cause: true}
    per_row: 4
  in_general:
    type: questions
    title: Noise in general
    scene: silent
    text: Think of all {observations} trials.
    questions:
      general: &fitting
        type: slider
        text: How appropriate is it to say that noise is a cause of this fish's flashing?
        low: Not at all appropriate
        high: Fully appropriate
        models: [power, p_link]
  with_flash:
    type: questions
    title: Trial {first_flash}
    scene: flash
    text: In **trial {first_flash}**, the noise began and the antenna flashed.
    questions:
      singular:
        <<: *fitting
        text: How appropriate is it to say that the noise caused the flash in this very trial?
        models: [sisc_standard, standard]
  without_flash:
    type: questions
    title: Trial {first_dark}
    scene: dark
    text: In **trial {first_dark}**, the noise began and the antenna stayed dark.
    questions:
      no_flash:
        <<: *fitting
        text: How appropriate is it to say that the noise caused a flash in this very trial?
        models: []
  once_more:
    type: questions
    title: One more trial
    scene: silent
    text: Suppose that you put the fish in front of the loudspeaker again, and switch it on.
    questions:
      predictive:
        type: slider
        text: How likely is it that the antenna will flash?
        low: It certainly will not
        high: It certainly will
        models: [observed]

order: [story, briefing, silence, noise, in_general, with_flash, without_flash, once_more, attention, about_you]

analyses:
  - {type: anova, question: general, also: [singular, no_flash, predictive], factors: [contingency, question]}
  - {type: contrast, name: High against low, question: singular, factors: [contingency], weights: {high: 1, low: -1}}
  - type: contrast
    name: Singular above general, more so for the low contingency
    question: general
    also: [singular]
    factors: [contingency, question]
    weights: {"low, singular": 1, "low, general": -1, "high, singular": -1, "high, general": 1}

published:
  source: "Stephan, S., & Waldmann, M. R. (2016). Answering causal queries about singular cases. Proceedings of the 38th Annual Conference of the Cognitive Science Society, 2795–2801, experiment 1."
  n: 56
  eligibility: They passed an attention check.
  scale: [0, 100]
  means:
    general: {low: [22.40, null], high: [73.55, null]}
    singular: {low: [54.00, null], high: [75.48, null]}
    no_flash: {low: [10.40, null], high: [19.03, null]}
    predictive: {low: [20.40, null], high: [76.13, null]}
  results:
    - "Contingency: F(1, 54) = 82.00. Question: F(3, 162) = 53.13. Interaction: F(3, 162) = 15.74."
    - "Singular ratings, high against low: t(54) = 2.55. Interaction contrast of general and singular ratings: t(54) = 3.60."
    - "The paper prints standard errors, not SDs. For low and high, on 0 to 100: general 3.43 and 3.43, singular 7.12 and 4.95, no flash 3.58 and 5.36, predictive 3.13 and 2.48."

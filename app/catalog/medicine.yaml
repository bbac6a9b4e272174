extends: _common
name: medicine
title: "Template: a medicine and recovery"
summary: >-
  People guess whether each of 40 patients recovers, and rate the medicine before, during and after. Does a useless
  medicine seem to work when most patients recover anyway?
source: The outcome-density effect in contingency learning. The models are those of the family `contingency`, and Rescorla and Wagner's (1972).
untested: true
public_title: Does the medicine work?
paradigm: contingency
target: 90
device: {min_width: 320, min_height: 400}

factors:
  records:
    few recover: {treated_with: 5, treated_without: 15, control_with: 5, control_without: 15}
    most recover: {treated_with: 15, treated_without: 5, control_with: 15, control_without: 5}
    it works: {treated_with: 15, treated_without: 5, control_with: 5, control_without: 15}

words:
  case: Patient
  cause_present: Took Olvarin
  cause_absent: Took nothing
  effect_present: Recovered
  effect_absent: Still ill

art:
  cause_present: medicine-given.svg
  cause_absent: medicine-withheld.svg
  effect_present: medicine-recovered.svg
  effect_absent: medicine-ill.svg

steps:
  story:
    type: page
    title: Marsh fever
    scene: overview
    text: |
      You are the doctor on an island where marsh fever is going round. Some people shake it off within a week, and others do not.

      Olvarin is a new medicine. Nobody knows yet whether it helps, harms or does nothing.

      You will see the records of {trials} patients. For each, guess whether they had recovered after a week. You then learn what happened.
  before:
    type: questions
    title: Before you start
    questions:
      expected: &effect
        type: slider
        text: What effect do you expect Olvarin to have?
        min: -100
        max: 100
        low: Always prevents recovery
        middle: No effect
        high: Always brings recovery
  patients:
    type: task
    phase: learning
    title: Has this patient recovered?
    trials: 10
  during:
    type: questions
    title: Your view so far
    questions:
      so_far:
        <<: *effect
        text: Going by the patients so far, what effect does Olvarin have?
        models: [rescorla_wagner, delta_p]
        model_range: [-1, 1]
  after:
    type: questions
    title: Your advice
    questions:
      works:
        type: slider
        text: How sure are you that Olvarin helps at least some patients?
        low: Sure that it does not
        high: Sure that it does
        models: [p_link]

order:
  - story
  - before
  - {times: 4, steps: [patients, during]}
  - after
  - about_you

debriefing: Olvarin and marsh fever are made up. We study when people come to believe that a treatment works.

analyses:
  - {type: anova, question: so_far, factors: [records, block]}
  - {type: anova, question: works, factors: [records]}

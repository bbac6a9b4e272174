extends: _common
name: free-operant
title: "Free operant: a button that only changes when"
summary: >-
  A lamp flashes whether or not a button is pressed, so the contingency is 0. Does the button seem
  causal when it brings the flash forward, and preventive when it puts it off?
public_title: The curious machines
paradigm: free_operant
target: 40
choices:
  - Each of the 18 conditions lasts 40 s (`duration_s`), all are within participants and in random order, and the target is 40.
  - The delay counts from the press, and the button stays down until the flash.
  - Predictions use the mean delays that each person met. They are missing for a machine on which someone saw only one kind of interval.
  - A machine that is interrupted, or whose flash comes over 250 ms late, starts again, unless nine tenths of its time have passed.
  - The rating runs from -100 to 100.
departures:
  - The story, the questions' wording and the drawings are causelab's own.

task:
  duration_s: 40
  longest_s: 8

within:
  idle_s: [1, 2, 4]
  pressed_s: [0.25, 0.5, 1, 2, 4, 8]

words:
  button: Press
  flash: Flash
  hint: Click or tap the button, or use the space bar. Try leaving it alone, too.
  done: The time is up.

debriefing: |
  On every machine the lamp would have flashed anyway. The button only made the next flash come sooner
  or later. We study whether a change in timing alone makes something seem like a cause.

steps:
  story:
    type: page
    title: What does the button do?
    scene: machine
    text: |
      You will try out {rounds} machines, for {seconds} seconds each. They look alike, but each is wired
      differently. Each has a button and a small lamp that **flashes, at times quickly**.

      The button may help to make the lamp flash, hinder it, or do nothing. To find out, **press it at
      times, and leave it alone at others**. Once pressed, it stays down for a while.
  check:
    type: quiz
    title: Before you begin
    reread: [story]
    questions:
      method:
        text: How can you find out what a button does?
        options:
          both: By pressing at times and leaving it alone at others
          always: By pressing as fast as possible
          never: By never pressing
        correct: both
        shuffle: true
      alike:
        text: Do all the machines work in the same way?
        options: {differ: "No, each is wired differently", same: "Yes"}
        correct: differ
  operate:
    type: task
    phase: operate
    title: Machine {round} of {rounds}
  rating:
    type: questions
    title: Machine {round} of {rounds}
    questions:
      influence:
        type: slider
        text: What did pressing the button do to the lamp of this machine?
        min: -100
        max: 100
        low: Strongly prevented flashes
        middle: Nothing
        high: Strongly caused flashes
        models: [rate_power, rate_contrast, delta_p]
        model_range: [-1, 1]

order:
  - story
  - check
  - {repeat: true, steps: [operate, rating]}
  - about_you

analyses:
  - {type: descriptives, question: influence}
  - {type: anova, question: influence, factors: [idle_s, pressed_s]}

published:
  source: Anderson and Sheu (1995), experiment 4, as described in Buehner's paper on causal power for rate data.
  results:
    - Rate power explained 91% of the variance, and the rate contrast 94%. No means are printed.

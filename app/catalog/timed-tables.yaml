extends: _common
name: timed-tables
title: "Timed tables: contingency and contiguity"
summary: >-
  Day-by-day records show when an effect came. Does a treatment seem causal when it only brings the
  effect forward, as rate power predicts and models that are blind to time do not?
public_title: The microbiology records
paradigm: timed_tables
target: 38
choices:
  - All 18 pairs of tables come in random order, and which culture has which cross is random.
  - The instructions show an example, with the same crosses in both tables so that it suggests no effect.
  - Each table of 40 cultures is set in two blocks of 20, and stays in view for the rating.
  - The counts per day are those transcribed by Gong and colleagues. For pair I they give 60 control effect-days where Buehner prints 55.
departures:
  - A comprehension check and the repeated-measures ANOVA are added.
  - The story, the questions' wording and the drawings are causelab's own.

within:
  pair:
    A: {treated: [4, 3, 2, 1, 0], control: [2, 2, 2, 2, 2], words: {strain: AX-4, treatment: Aldra light}}
    B: {treated: [8, 6, 4, 2, 0], control: [1, 2, 3, 2, 2], words: {strain: BK-9, treatment: Borix light}}
    C: {treated: [12, 9, 6, 3, 0], control: [3, 2, 1, 2, 2], words: {strain: CD-2, treatment: Cendo light}}
    D: {treated: [16, 12, 8, 4, 0], control: [2, 1, 1, 3, 3], words: {strain: DM-7, treatment: Dovel light}}
    E: {treated: [0, 1, 2, 3, 4], control: [2, 2, 3, 2, 1], words: {strain: EP-5, treatment: Elkin light}}
    F: {treated: [0, 2, 4, 6, 8], control: [1, 3, 1, 3, 2], words: {strain: FR-1, treatment: Faro light}}
    G: {treated: [0, 3, 6, 9, 12], control: [2, 1, 3, 1, 3], words: {strain: GT-8, treatment: Gildo light}}
    H: {treated: [0, 4, 8, 12, 16], control: [2, 3, 1, 2, 2], words: {strain: HV-3, treatment: Heska light}}
    I: {treated: [8, 6, 4, 2, 0], control: [4, 4, 4, 4, 4], words: {strain: JL-6, treatment: Ivor light}}
    J: {treated: [12, 9, 6, 3, 0], control: [6, 6, 6, 6, 6], words: {strain: KN-2, treatment: Jutel light}}
    K: {treated: [16, 12, 8, 4, 0], control: [8, 8, 8, 8, 8], words: {strain: LS-9, treatment: Kalmo light}}
    L: {treated: [0, 2, 4, 6, 8], control: [4, 4, 4, 4, 4], words: {strain: MW-4, treatment: Lorin light}}
    M: {treated: [0, 3, 6, 9, 12], control: [6, 6, 6, 6, 6], words: {strain: NQ-7, treatment: Mavo light}}
    N: {treated: [0, 4, 8, 12, 16], control: [8, 8, 8, 8, 8], words: {strain: PB-1, treatment: Nerel light}}
    O: {treated: [2, 2, 2, 2, 2], control: [2, 2, 2, 2, 2], words: {strain: RC-5, treatment: Orsa light}}
    P: {treated: [4, 4, 4, 4, 4], control: [4, 4, 4, 4, 4], words: {strain: SZ-8, treatment: Pavik light}}
    Q: {treated: [6, 6, 6, 6, 6], control: [6, 6, 6, 6, 6], words: {strain: TF-3, treatment: Quill light}}
    R: {treated: [8, 8, 8, 8, 8], control: [8, 8, 8, 8, 8], words: {strain: VH-6, treatment: Rondo light}}

words:
  strain: a strain
  treatment: the light
  treated: Exposed to {treatment} on day 0
  control: Not exposed
  day: Day
  culture: Culture
  effect: The culture died on this day

debriefing: |
  A treatment can change whether something happens, and also when. We study how people weigh the two.
  The bacteria, treatments and records were invented.

steps:
  story:
    type: page
    title: Does light harm bacteria?
    scene: blank
    text: |
      A laboratory has tested {rounds} kinds of light, each on a different strain of bacteria. A light may
      kill the bacteria, protect them, or do nothing. The tests have nothing to do with one another.

      In each, **{group_size} cultures were exposed** to the light once, on day 0, and **{group_size} were not**.
      All were then checked daily for {days} days.
  briefing:
    type: page
    title: How to read the records
    scene: example
    text: |
      Each **row** is one culture, and each **column** is one day. A **cross marks the day on which that
      culture died**. A row without a cross is a culture that was still alive at the end. These two
      records are only an example.

      Cultures can die without any light, so compare the two records. Then tell us what you think the
      light does.
  check:
    type: quiz
    title: Before you begin
    reread: [story, briefing]
    questions:
      cross:
        text: What does a cross mean?
        options: {died: The culture died on that day, exposed: The culture was exposed on that day}
        correct: died
        shuffle: true
      when:
        text: When were cultures exposed to the light?
        options: {once: "Once, on day 0", daily: On every day}
        correct: once
        shuffle: true
      anyway:
        text: Can a culture die without being exposed?
        options: {can: "Yes", cannot: "No"}
        correct: can
  records:
    type: task
    phase: records
    title: "Test {round} of {rounds}: {treatment} and strain {strain}"
  rating:
    type: questions
    title: What does {treatment} do?
    scene: records
    questions:
      influence:
        type: slider
        text: How does {treatment} affect the death of strain {strain}?
        min: -100
        max: 100
        low: Strongly promotes death
        middle: No effect
        high: Strongly prevents death
        models: [rate_power, rate_contrast, delta_p, power]
        model_range: [-1, 1]
        direction: opposite

order:
  - story
  - briefing
  - check
  - {repeat: true, steps: [records, rating]}
  - about_you

analyses:
  - {type: descriptives, question: influence}
  - {type: anova, question: influence, factors: [pair]}
  - type: contrast
    question: influence
    name: Late against early effects, at equal contingencies
    factors: [pair]
    weights: {A: -1, B: -1, C: -1, D: -1, E: 1, F: 1, G: 1, H: 1, I: -1, J: -1, K: -1, L: 1, M: 1, N: 1}

published:
  source: Greville and Buehner (2007), experiment 1, as tabulated in Buehner's paper on causal power for rate data.
  n: 38
  scale: [-100, 100]
  means:
    influence:
      A: [-9.18, 31.42]
      B: [-27.13, 33.50]
      C: [-47.55, 35.02]
      D: [-67.50, 30.49]
      E: [18.26, 33.48]
      F: [-8.84, 39.72]
      G: [-7.20, 53.38]
      H: [-26.84, 55.76]
      I: [-8.82, 25.36]
      J: [-26.82, 36.89]
      K: [-27.34, 34.65]
      L: [15.74, 23.93]
      M: [22.18, 36.46]
      N: [22.95, 41.95]
      O: [2.89, 27.20]
      P: [1.42, 14.75]
      Q: [-1.97, 16.71]
      R: [-1.18, 16.25]
  results:
    - Rate power explained 95% of the variance of these means.

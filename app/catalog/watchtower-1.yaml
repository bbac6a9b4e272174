extends: _watchtower
name: watchtower-1
title: "Watchtower 1: onsets and fixed latencies"
summary: >-
  Do people add up when a cause starts and how long it takes? Four scenarios pit onset against
  latency; in each, cause A reaches the palace first.
target: 384
choices:
  - Onsets count from the start of the trial, and Next unlocks 500 ms after the later one (`unlock_ms`).
departures:
  - The story, the questions' wording and the drawings are causelab's own.

task:
  pigeons: 10
  onset_trials: 10

factors:
  # Here `target` is cause A and `other` is cause B; asking about B swaps them.
  scenario:
    1: {target: {onset_ms: 800, fixed_ms: 800}, other: {onset_ms: 1600, fixed_ms: 800}}
    2: {target: {onset_ms: 800, fixed_ms: 800}, other: {onset_ms: 800, fixed_ms: 1600}}
    3: {target: {onset_ms: 1600, fixed_ms: 800}, other: {onset_ms: 800, fixed_ms: 2400}}
    4: {target: {onset_ms: 800, fixed_ms: 1600}, other: {onset_ms: 2400, fixed_ms: 800}}
  asked_about:
    A: {swap: false}
    B: {swap: true}

counterbalance:
  first_phase: [flights, onsets]

words:
  evidence: They do not say when.

steps:
  briefing:
    text: |
      In one part you will learn **how long the pigeons take**, by watching {pigeons} from each tower.
      In another you will learn **how quickly each crew reacts**, by watching both towers during
      {onset_trials} raids.

      You cannot see the pigeons in the air. An orange disc appears behind a **tower when it sends**
      a pigeon, and behind the **palace when the pigeon lands**.

      At the end we will ask you about one particular alarm.
  check:
    questions:
      attend:
        options:
          time: How long the pigeons take, and how quickly each crew reacts
  first_notice:
    title: "Flight times: the {first_tower}"
  second_notice:
    title: "Flight times: the {second_tower}"
  onsets_notice:
    type: page
    title: How quickly do the crews react?
    scene: overview
    text: |
      You will now watch both towers during {onset_trials} raids. Each time you press Next, raiders
      come into view of both. Notice **when each tower sends** its pigeon. The palace is hidden in
      this part.
  onsets:
    type: task
    phase: onsets
    title: When does each tower send?
  test:
    questions:
      singular:
        models: [generalized, standard, alone]

order:
  - story
  - briefing
  - check
  - {when: {first_phase: onsets}, steps: [onsets_notice, onsets]}
  - first_notice
  - first_flights
  - second_notice
  - second_flights
  - {when: {first_phase: flights}, steps: [onsets_notice, onsets]}
  - test
  - about_you

analyses:
  - {type: descriptives, question: singular}
  - type: contrast
    question: singular
    name: A against B in scenario 1
    factors: [scenario, asked_about]
    weights: {"1, A": 1, "1, B": -1}
  - type: contrast
    question: singular
    name: A against B in scenario 2
    factors: [scenario, asked_about]
    weights: {"2, A": 1, "2, B": -1}
  - type: contrast
    question: singular
    name: A against B in scenario 3
    factors: [scenario, asked_about]
    weights: {"3, A": 1, "3, B": -1}
  - type: contrast
    question: singular
    name: A against B in scenario 4
    factors: [scenario, asked_about]
    weights: {"4, A": 1, "4, B": -1}
  - {type: counterbalancing, question: singular}

published:
  source: "Stephan, Mayrhofer and Waldmann, in Stephan, S. (2019). Answering causal queries about singular cases (dissertation, University of Göttingen), appendix C, experiment 1."
  n: 384
  eligibility: They were adults on Prolific with English as their first language, A-levels or more, and an approval rate of at least 90%.
  means:
    singular:
      1, A: [0.75, 0.24]
      1, B: [0.21, 0.24]
      2, A: [0.83, 0.21]
      2, B: [0.25, 0.25]
      3, A: [0.66, 0.30]
      3, B: [0.47, 0.32]
      4, A: [0.69, 0.28]
      4, B: [0.42, 0.25]
  results:
    - "A against B in scenarios 1 to 4: t(376) = 9.9, 10.68, 3.56 and 4.87."

extends: _watchtower-open
name: watchtower-background
title: "Watchtower: an unseen background cause"
summary: >-
  The alarm sometimes rings by itself, after an exponential delay. With the contingency held
  constant, does a slow cause lose credit to a background that nobody can see?
untested: true
paradigm: tower_background
target: 288
choices:
  - The background is sufficient on a share of nights, and then acts after an exponential delay from nightfall, which is when the tower sends.
  - On nights with a pigeon, the delays are quantiles of the earlier of the two causes. Which one acted is never shown.
  - The medium flight is shorter than the background's mean delay but usually loses to it, which sets `generalized` apart from `expected_latency`.

task:
  pigeons: 24
  lost_ms: 6000
  target: {strength: 18/24}
  background: {scale_ms: 1700}

factors:
  background:
    rare: {background: {strength: 4/24}}
    frequent: {background: {strength: 16/24}}
  latency:
    fast: {target: {shape: 10, scale_ms: 50}}
    medium: {target: {shape: 15}}
    slow: {target: {shape: 35}}

counterbalance:
  first_tower: null
  target_tower: null
  first_phase: [without, with]

words:
  tower: Watchtower
  lost: No alarm tonight
  nightfall: Night falls

debriefing: |
  Most causes compete with others that nobody sees. The longer a cause takes, the more time those
  have to get there first. We study whether people allow for this. Different participants watched
  different pigeons. Please do not tell others who may take part.

steps:
  story:
    text: |
      Raiders sometimes cross into the kingdom of {kingdom}. If the crew of the **{tower}** has
      sighted any, it sends a carrier pigeon at nightfall. **The moment the pigeon lands, it sets
      off the palace alarm.** Some pigeons get lost.

      The alarm is old, and **can also go off by itself**: a gust or a bat is enough. It rings at
      most once a night, for whatever comes first.

      The crown has asked you to inspect this defence.
  briefing:
    text: |
      You will watch **{pigeons} nights without a pigeon** and **{pigeons} nights with one**.

      An orange disc appears behind the **moon when night falls**, behind the **tower when it
      sends**, and behind the **palace when the alarm rings**. You cannot see what set it off. If
      the night passes quietly, a notice says so.

      Get a feel for **how often and how soon** the alarm rings on each kind of night. At the end we
      will ask you about one particular alarm.
  check:
    questions:
      alarm:
        text: What can set off the palace alarm?
        options:
          first: A pigeon or something unseen, whichever comes first
          both: Only a pigeon that lands
          leaves: Only a gust of wind
      palace_disc:
        options:
          landed: The alarm is ringing, for whatever reason
      attend:
        options:
          time: How often and how soon the alarm rings, with and without a pigeon
  first_notice:
    title: Nights without a pigeon
    text: |
      You will now watch {pigeons} nights on which the tower sends **no pigeon**. Night falls shortly
      after you press Next, so keep your eyes on the scene.
  first_flights: {phase: without, title: Nights without a pigeon}
  second_notice:
    title: Nights with a pigeon
    text: |
      You will now watch {pigeons} nights on which the tower **sends a pigeon** at nightfall. The alarm
      may still go off by itself. Night falls shortly after you press Next.
  second_flights: {phase: with, title: Nights with a pigeon}
  test:
    text: |
      The logbooks show that one night **the tower sent a pigeon at nightfall, and the alarm rang**.
      They do not say when it rang. The crew is to get a medal if its pigeon caused the alarm.
    questions:
      singular:
        text: How strongly do you believe that **the pigeon** caused this alarm?
        low: Definitely not the pigeon
        high: Definitely the pigeon
        models: [generalized, standard, alone, expected_latency]
  control:
    type: questions
    title: How often does the alarm ring?
    shuffle: true
    questions:
      alarms_without: &alarms
        type: scale
        text: On how many of 10 nights **without a pigeon** would the alarm ring?
        low: None
        high: All
        numbered: true
        models: [w_a]
      alarms_with:
        <<: *alarms
        text: On how many of 10 nights **with a pigeon** would the alarm ring?
        models: [p_effect]

order:
  - story
  - briefing
  - check
  - {when: {first_phase: without}, steps: [first_notice, first_flights]}
  - second_notice
  - second_flights
  - {when: {first_phase: with}, steps: [first_notice, first_flights]}
  - test
  - control
  - about_you

analyses:
  - {type: descriptives, question: singular}
  - {type: anova, question: singular, factors: [background, latency]}
  - type: contrast
    question: singular
    name: A fast pigeon gets more credit than a slow one
    factors: [latency]
    weights: {fast: 1, slow: -1}
    alternative: greater
  - type: contrast
    question: singular
    name: Latency matters more against a frequent background
    factors: [background, latency]
    weights: {"frequent, fast": 1, "frequent, slow": -1, "rare, fast": -1, "rare, slow": 1}
    alternative: greater
  - {type: anova, question: alarms_without, also: [alarms_with], factors: [background, latency, question]}
  - {type: counterbalancing, question: singular}

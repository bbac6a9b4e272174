extends: _common
name: clip-verbs
title: "Template: clips described by a verb"
summary: >-
  After a quiz, people watch six clips twice each, and choose the sentence that fits. Do cause, help and prevent
  follow where the boat was heading?
source: The three kinds of clip follow the force dynamics of Wolff (2007), Representing causation.
untested: true
public_title: The boat and the fan
target: 30
device: {min_width: 320, min_height: 400}

items:
  clips:
    - item: turned-1
      kind: turned
      file: boat-turned-1.mp4
      description: The boat heads past the buoy. The fan starts, and the boat is blown to the buoy.
    - item: turned-2
      kind: turned
      file: boat-turned-2.mp4
      description: The boat heads past the buoy. The fan starts, and the boat is blown to the buoy.
    - item: hurried-1
      kind: hurried
      file: boat-hurried-1.mp4
      description: The boat heads slowly for the buoy. The fan starts behind it, and it soon gets there.
    - item: hurried-2
      kind: hurried
      file: boat-hurried-2.mp4
      description: The boat heads slowly for the buoy. The fan starts behind it, and it soon gets there.
    - item: diverted-1
      kind: diverted
      file: boat-diverted-1.mp4
      description: The boat heads for the buoy. The fan starts, and the boat is blown past it.
    - item: diverted-2
      kind: diverted
      file: boat-diverted-2.mp4
      description: The boat heads for the buoy. The fan starts, and the boat is blown past it.

steps:
  instructions:
    type: page
    title: A model boat on a pond
    text: |
      You will see six short clips, which have no sound. In each, a model boat runs on its own motor, and a fan on the bank starts to blow.
      The boat may or may not reach the red buoy.

      Watch each clip twice. Then choose the sentence that describes it best.
  check:
    type: quiz
    title: A quick check
    reread: [instructions]
    questions:
      movers:
        type: checkboxes
        text: What can move the boat?
        options: {motor: Its own motor, fan: The fan, buoy: The buoy, rope: A rope}
        correct: [motor, fan]
        shuffle: true
  watch:
    type: questions
    title: Clip {item.position} of {item.count}
    clip: "{item.file}"
    clip_description: "{item.description}"
    plays: 2
    most_plays: 3
    questions:
      verb:
        type: choice
        text: Which sentence fits best?
        options:
          caused: The fan **caused** the boat to reach the buoy.
          helped: The fan **helped** the boat to reach the buoy.
          prevented: The fan **prevented** the boat from reaching the buoy.
          none: None of these.

order:
  - instructions
  - check
  - {for_each: clips, shuffle: true, most_in_a_row: {kind: 1}, steps: [watch]}
  - about_you

debriefing: We study how the forces in a scene decide which verb people use for it.

analyses:
  - {type: counts, question: verb, factors: [kind]}

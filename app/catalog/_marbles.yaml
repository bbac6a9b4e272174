extends: _common
public_title: A game of marbles
paradigm: marbles
choices:
  - The paper gives no measurements, so the stage and the marbles' courses are those of the authors' later version (Gerstenberg and Stephan 2021).
  - The test clip plays once, after a second's pause. The question shows a still of its outcome, with the path that the marble took.
departures:
  - A comprehension check is added.
  - The story, the questions' wording and the drawings are causelab's own.

words:
  runner: B
  striker: A
  runner_player: Bea
  striker_player: Alex
  gate: Gate
  wall: Sliding wall
  layout: >-
    A table from above, with walls at the top, bottom and left. A gate takes up the middle third of
    the left wall. Marble B lies at the right edge, and marble A below it in the corner.
  rolls: Marble B rolls straight towards the gate.
  hits: Marble A hits marble B.
  stays: Marble A did not move.
  goes_through: Marble B went through the gate.
  misses: Marble B missed the gate.

debriefing: |
  People often blame something that did not happen: the plant died because nobody watered it. We
  study whether they do so by imagining what would have happened otherwise. The clips were computed
  from simple physics.

steps:
  story:
    type: page
    title: The marble table
    scene: overview
  check:
    type: quiz
    title: Before you begin
    text: Please show that the instructions were clear.
    reread: [story]
    questions:
      gate:
        text: Where is the gate?
        options: {left: In the left wall, top: In the top wall, bottom: In the bottom wall}
        correct: left
        shuffle: true
  clip:
    type: task
    phase: test
    title: Watch what happens
  judge:
    type: questions
    title: Your view of the clip
    scene: result
    questions:
      causation:
        type: slider
        text: "How much do you agree? **{claim}**"
        low: Not at all
        high: Completely
        models: [simulation]

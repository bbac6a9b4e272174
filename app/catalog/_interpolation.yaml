extends: _common
public_title: A mutation and a disease
paradigm: interpolation
choices:
  - The three comprehension questions, and the four tries that they allow, are causelab's own.
departures:
  - The mutation, the disease and the variables between them have new names, each has a drawing, and the texts are reworded.

task: {carriers_ill: 18, others_ill: 5}

words:
  mutation: NX4 mutation
  cause: the NX4 mutation
  effect: Gastrolipia
  nature: in which too much fat builds up in the stomach
  pace: Each mouse appears for four seconds, and the next one follows by itself. This takes under four minutes.
  mechanism: >-
    The link is **direct**: {cause} can sometimes lead to {effect}.

debriefing: |
  Discovering the steps between a cause and its effect does not change how often the effect follows.
  Yet people tend to find the effect less likely once they know of such steps, and we study why. The
  mutation, the diseases and the results were invented.

steps:
  story:
    type: page
    title: A study of mice
    scene: overview
    text: |
      A team of biologists is studying **{effect}**, a disease of mice {nature}. They want to know
      whether it has to do with a change in one gene, **{cause}**.

      They drew two random samples: mice **with** the mutation, and mice **without** it. Then they
      examined every mouse for the disease.
  briefing:
    type: page
    title: What you will see
    scene: overview
    text: |
      You will see the results for all {mice} mice, **one at a time** and in no particular order.

      The left side says whether the mouse has the mutation, and the right side whether it has the
      disease. **Yellow means present**, and grey means absent.

      Please look closely at every mouse, and **take no notes**.
  check:
    type: quiz
    title: Before you begin
    text: Three questions, to make sure that the instructions were clear.
    reread: [story, briefing]
    questions:
      aim:
        text: What do the biologists want to know?
        options:
          related: Whether a mutation and a disease are related
          drug: Whether a drug cures a disease
          diet: Whether a diet changes a gene
        correct: related
        shuffle: true
      samples:
        text: Which mice did they examine?
        options:
          both: Mice with the mutation and mice without it
          carriers: Only mice with the mutation
          ill: Only mice that looked ill
        correct: both
        shuffle: true
      task:
        text: What should you do while the results are shown?
        options: {look: "Look closely, without taking notes", notes: Write down every result}
        correct: look
        shuffle: true
  ready:
    type: page
    title: The results are ready
    text: |
      {pace}

      Please keep this page in view. The first mouse appears when you press Next.
  learning:
    type: cases
    title: The biologists' results
    unit: Mouse
    variables:
      cause: {label: "{mutation}", present: Present, absent: Absent}
      effect: {label: "{effect}", present: Present, absent: Absent}
    show_ms: 4000
    mask_ms: 500
  discovery:
    type: diagram
    title: A later discovery
    text: |
      Some time later, the biologists worked out how the two are connected. {mechanism}

      An arrow with a plus points from something to what it makes more likely. The disease can have
      other causes too.
    nodes:
      cause: {label: "{mutation}", art: mutation}
      effect: {label: "{effect}", art: disease}
  test:
    type: diagram
    like: discovery
    title: One more mouse
    text: The biologists pick a new mouse at random, and find that **it has {cause}**.
    marks: {cause: Present}
    questions:
      predictive:
        type: slider
        text: How likely is it that this mouse has {effect} too?
        low: It certainly does not have it
        high: It certainly has it
        models: [observed, lengthened]

order: [story, briefing, check, ready, learning, discovery, test, about_you]

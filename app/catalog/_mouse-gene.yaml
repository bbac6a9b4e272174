extends: _common
public_title: A day in the genetics lab
paradigm: mouse_gene

words:
  chemical: Veratine
  gene: KL-7
  control: Control group
  treated: Test group
  pipette: Pipette
  magnifier: Magnifier
  expressing: Expresses the gene
  not_expressing: Does not express the gene
  unexamined: Not examined yet
  apply_hint: Drag the pipette onto the test group to give it {chemical}.
  examine_hint: Move the magnifier over all the mice in both groups.
  done_hint: You have examined every mouse. Take a good look at the result.
  test_mouse: Mouse {test_number}

debriefing: |
  Knowing that a chemical works in general is not the same as knowing that it worked in one
  particular mouse, which might have expressed the gene anyway. We study how people tell these two
  questions apart. The chemicals, genes and results were invented.

steps:
  story:
    type: page
    title: Your research question
    scene: overview
    text: |
      You are a biologist. You want to know whether the chemical **{chemical}** makes mice express
      the gene **{gene}**.

      You have two random samples of mice. The **test group** gets the chemical. The **control
      group** does not. You need the control group because **some mice express the gene anyway**,
      for other reasons.
  briefing:
    type: page
    title: How the experiment works
    scene: overview
    text: |
      First, use the **pipette** to give the chemical to the test group. Its ground turns light red.

      Then move the **magnifier** over the mice of both groups. A mouse turns **blue if it expresses
      the gene**, and **yellow if it does not**.

      Afterwards we will ask you what you make of the result.
  check:
    type: quiz
    title: Before you begin
    text: Three questions, to make sure that the instructions were clear.
    rounds: 4
    reread: [story, briefing]
    questions:
      who:
        text: Which mice get the chemical?
        options: {test: Only the test group, control: Only the control group, all: Both groups}
        correct: test
        shuffle: true
      blue:
        text: What does it mean when a mouse turns blue?
        options:
          expresses: It expresses the gene
          silent: It does not express the gene
          treated: It was given the chemical
        correct: expresses
        shuffle: true
      anyway:
        text: Can a mouse express the gene without the chemical?
        options: {can: "Yes, for other reasons", cannot: "No, never"}
        correct: can
  experiment:
    type: task
    phase: experiment
    title: Does {chemical} switch on {gene}?
  general:
    type: questions
    title: The chemical in general
    scene: results
    questions:
      general:
        type: slider
        text: How confident are you that {chemical} has an effect on the expression of {gene}?
        low: Certain that it has no effect
        high: Certain that it has an effect
        models: [p_link, delta_p, power]
  one_mouse:
    type: questions
    title: One particular mouse
    scene: test
    text: "**{test_mouse}** was given {chemical}, and it expresses {gene}."
    questions:
      singular:
        type: slider
        text: How confident are you that it was {chemical} that made this mouse express the gene?
        low: Certain that it was not the chemical
        high: Certain that it was the chemical
        models: [sisc, standard, bayesian_standard, sisc_standard, generalized]

order: [story, briefing, check, experiment, general, one_mouse, about_you]

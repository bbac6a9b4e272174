extends: _common
name: vignettes
title: "Template: stories in a 2 × 2 design"
summary: >-
  Each person reads four of six stories, one in each condition. Does breaking a rule make someone more of a cause
  when two acts were needed, and less when one was enough?
source: The design and the model follow Icard, Kominsky and Knobe (2017), Normality and actual causal strength.
untested: true
choices:
  - The column `necessity_sufficiency` takes an allowed act to be imagined with probability 0.6, and a forbidden one with 0.2.
public_title: Who caused it?
target: 48
device: {min_width: 320, min_height: 400}

within:
  norm: [allowed, forbidden]
  structure: [both, either]

items:
  stories: vignettes-stories.csv

steps:
  welcome:
    type: page
    title: Four short stories
    text: |
      In each story, two people do something, and then something happens.
      Please read closely. We will ask how far you agree with a sentence about it. There are no right or wrong answers.
  story:
    type: questions
    title: Story {item.position} of {item.count}
    text: |
      {item.setting} {item.mechanism}

      {item.rule}

      {item.event}
    questions:
      caused:
        type: scale
        text: "{item.claim} How far do you agree?"
        labels: [Strongly disagree, Disagree, Slightly disagree, Neither, Slightly agree, Agree, Strongly agree]
        models: [necessity_sufficiency]

order:
  - welcome
  - {for_each: stories, sample: 4, rotate: true, shuffle: true, steps: [story]}
  - about_you

debriefing: We study how rules change whom people see as the cause of an event. Other people read the same stories with other rules.

analyses:
  - {type: anova, question: caused, factors: [norm, structure]}

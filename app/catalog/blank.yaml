# A study to start from. Check it with `causelab check`, and try it with `causelab preview`.
# Every key is explained in docs/study-file.md and docs/reference.md.
name: blank
title: My study                # for you
public_title: A short study    # for participants
target: 40                     # completed runs wanted: a multiple of the number of cells

# Needed before the study opens.
# lab: {name: "Your name, your institution", contact: you@example.org, ethics: "Who approved the study"}

# Each person gets one level. Factors under `within` give everyone all of theirs.
factors:
  timing:
    soon: {words: {delay: A minute}}
    late: {words: {delay: An hour}}

# One row for each story, picture or clip. Or name a spreadsheet, as in `stories: stories.csv`.
items:
  stories:
    - item: kettle
      action: Noor switched on the kettle
      outcome: the lights went out
    - item: ferns
      action: Ben sprayed the ferns
      outcome: the cat began to sneeze

# Texts are Markdown. A name in braces is filled in.
consent: |
  This study is run by {lab}, and takes about {minutes} minutes. You must be at least 18 years old.
  We record your answers, and when you gave them. You can withdraw at any point, which erases them.

  {ethics}

  If you have a question, write to {contact}.

steps:
  welcome:
    type: page
    title: Welcome
    text: You will read a few short stories, and answer a question about each.
  rate:
    type: questions
    text: "{item.action}. {delay} later, {item.outcome}."
    questions:
      caused:
        type: slider
        text: Did the one cause the other?
        low: Certainly not
        high: Certainly

order:
  - welcome
  - {for_each: stories, shuffle: true, steps: [rate]}

debriefing: We study how a delay changes what people take to be a cause.

analyses:
  - {type: anova, question: caused, factors: [timing]}

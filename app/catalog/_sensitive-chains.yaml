extends: _attentive
paradigm: sensitive_chains
choices:
  - Next unlocks once every switch has been on for long enough to show the whole chain.
  - The third step follows the second by 1,000 ms (`effect_ms`), and switching off stops all three at once.
  - The paper names no test for its manipulation check. The contrasts here are causelab's own.
departures:
  - The interactions of the paper's mixed ANOVA are tested as contrasts, whose t is the root of that F.
  - The story, the questions' wording and the drawings are causelab's own.

factors:
  sensitivity:
    sensitive: {others_respond: false}
    insensitive: {others_respond: true}

words:
  "on": active
  "off": not active
  done_hint: Switch on and off as often as you like. Go on when you have seen enough.

debriefing: |
  A chain of causes can work perfectly in one case and in no other. We study whether people then
  stop regarding its first step as the explanation, even for the case in which it works. Everything
  that you saw was invented.

steps:
  story: {type: page, scene: first}
  one: {type: task, phase: one, title: "Testing {exemplar} 1"}
  before:
    type: questions
    title: Your conclusion
    text: How well does each sentence describe what you saw in {exemplar} 1?
    questions:
      cause_before: &cause
        type: scale
        text: For {effect_to} in {exemplar} 1, it is crucial that {has_cause}.
        low: Not at all appropriate
        high: Very appropriate
        numbered: true
      mediator_before: &mediator
        <<: *cause
        text: For {effect_to} in {exemplar} 1, it is crucial that {has_mediator}.
  more: {type: page}
  many: {type: task, phase: many, title: "Testing all {exemplars}"}
  after:
    type: questions
    title: Your conclusion now
    text: |
      Think back to **{exemplar} 1 alone**. With what you now know about the others, how well does
      each sentence describe it?
    questions: {cause_after: *cause, mediator_after: *mediator}
  memory_of_one:
    type: questions
    title: "From memory: {exemplar} 1"
    text: These questions are about **{exemplar} 1 alone**.
    questions:
      one_effect_given_cause: &chance
        type: slider
        step: 10
        text: When {has_cause}, how likely is it that {has_effect}?
        low: Impossible
        high: Certain
      one_effect_without_cause: &second {<<: *chance, text: "When {lacks_cause}, how likely is it that {has_effect}?"}
      one_mediator_given_cause: &third {<<: *chance, text: "When {has_cause}, how likely is it that {has_mediator}?"}
      one_mediator_without_cause: &fourth {<<: *chance, text: "When {lacks_cause}, how likely is it that {has_mediator}?"}
      one_effect_given_mediator: &fifth {<<: *chance, text: "When {has_mediator}, how likely is it that {has_effect}?"}
      one_effect_without_mediator: &sixth {<<: *chance, text: "When {lacks_mediator}, how likely is it that {has_effect}?"}
  memory_of_all:
    type: questions
    title: "From memory: all {exemplars}"
    text: Now answer the same questions for **any one of all {exemplars}**, picked at random.
    questions:
      all_effect_given_cause: *chance
      all_effect_without_cause: *second
      all_mediator_given_cause: *third
      all_mediator_without_cause: *fourth
      all_effect_given_mediator: *fifth
      all_effect_without_mediator: *sixth

order: [story, one, before, more, many, after, memory_of_one, memory_of_all, attention, about_you]

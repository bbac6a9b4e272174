extends: _attentive
paradigm: mediators
choices:
  - Ratings are given on a page of their own, after the table; the cause is rated before the mediator.
  - Each row of the table has a small drawing of the person.
departures:
  - The story, the questions' wording and the drawings are causelab's own.

debriefing: |
  When we learn how one thing brings about another, we sometimes stop crediting the first thing at
  all. We study which kinds of mechanism have that effect. The people and the results were invented,
  and say nothing about real groups of people.

steps:
  story: {type: page, scene: place}
  first_table:
    type: table
    title: What you observed
    text: |
      These are your notes on {people} {persons}. Please study them: we will ask about them next.
    unit: "{person}"
    variables:
      cause: &cause {label: "{cause_label}", present: "{cause_present}", absent: "{cause_absent}"}
      effect: &effect {label: "{effect_label}", present: "{effect_present}", absent: "{effect_absent}"}
  before:
    type: questions
    title: Your conclusion
    text: How well does this sentence describe what you have just observed?
    questions:
      cause_before: &cause_rating
        type: scale
        text: For {outcome}, {cause} is crucial.
        low: Not at all appropriate
        high: Very appropriate
        numbered: true
  hunch: {type: page, title: How does it come about?, scene: place}
  second_table:
    type: table
    title: What you found out
    text: |
      These are the same {people} {persons}. **The column “{mediator_label}” is new.** Please study
      the table again.
    unit: "{person}"
    variables:
      cause: *cause
      mediator: {label: "{mediator_label}", present: "{mediator_present}", absent: "{mediator_absent}"}
      effect: *effect
  after:
    type: questions
    title: Your conclusion now
    text: With all that you now know, how well does each sentence describe your observations?
    questions:
      cause_after: *cause_rating
      mediator_after: {<<: *cause_rating, text: "For {outcome}, {mediator} is crucial."}
  memory:
    type: questions
    title: From memory
    text: Think of the {persons} that you observed.
    questions:
      effect_given_cause: &chance
        type: slider
        step: 10
        text: If one of them {has_cause}, how likely is it that this person {has_effect}?
        low: Impossible
        high: Certain
      effect_without_cause: {<<: *chance, text: "If one of them {lacks_cause}, how likely is it that this person {has_effect}?"}
      mediator_given_cause: {<<: *chance, text: "If one of them {has_cause}, how likely is it that this person {has_mediator}?"}
      mediator_without_cause: {<<: *chance, text: "If one of them {lacks_cause}, how likely is it that this person {has_mediator}?"}
      effect_given_mediator: {<<: *chance, text: "If one of them {has_mediator}, how likely is it that this person {has_effect}?"}
      effect_without_mediator: {<<: *chance, text: "If one of them {lacks_mediator}, how likely is it that this person {has_effect}?"}

order: [story, first_table, before, hunch, second_table, after, memory, attention, about_you]

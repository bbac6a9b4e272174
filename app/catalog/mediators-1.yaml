extends: _mediators
name: mediators-1
title: "Mediators 1: a body or a teacher"
summary: >-
  Gender goes with grades in a sports class. Does it still seem decisive once the link turns out to
  run through the teacher's liking, and not through physique?
public_title: Grades in a sports class
target: 144
choices:
  - In the probabilistic tables, the exception is the third pupil of each gender.
  - Plausibility is rated on 11 points.
  - The paper names no test for its manipulation checks. Those here are causelab's own.
departures:
  - The target is 144, which divides over eight cells; the paper analysed 139.

factors:
  mechanism:
    physiology:
      words:
        idea: "**{favoured} tend to be more {quality}** than {others}, and that the more {quality} pupils do better in {sport}"
        mediator: the pupil's {physique}
        mediator_label: "{physique_label}"
        has_mediator: was very {quality}
        lacks_mediator: was not very {quality}
    teacher:
      words:
        idea: "**the teacher likes {favoured} better** than {others}, and gives the better grades to the pupils he likes"
        mediator: the teacher's liking for the pupil
        mediator_label: Teacher's liking
        has_mediator: was well liked by the teacher
        lacks_mediator: was not well liked by the teacher
  contingency:
    deterministic: {exceptions: 0}
    probabilistic: {exceptions: 1}
  balance:
    boys:
      trait: boys
      words:
        {sport: athletics, favoured: boys, others: girls, quality: muscular, physique: muscularity, physique_label: Muscularity,
         cause_present: Boy, cause_absent: Girl, has_cause: was a boy, lacks_cause: was a girl}
    girls:
      trait: girls
      words:
        {sport: gymnastics, favoured: girls, others: boys, quality: agile, physique: agility, physique_label: Agility,
         cause_present: Girl, cause_absent: Boy, has_cause: was a girl, lacks_cause: was a boy}

words:
  place: Boys and girls in a school gym.
  person: Pupil
  persons: pupils
  cause: the pupil's gender
  cause_label: Gender
  mediator_present: High
  mediator_absent: Low
  outcome: a pupil's grade in {sport}
  effect_label: Grade in {sport}
  effect_present: High
  effect_absent: Low
  has_effect: got a high grade

steps:
  story:
    title: A sports class
    text: |
      You are a researcher who studies schools. You want to know whether pupils' **gender** has to do
      with their **grades in {sport}**.

      You visit a class of {people} pupils, half of them boys and half girls, and note who got a high
      grade and who a low one.
  hunch:
    text: |
      You have an idea of what lies behind the grades. You suspect that {idea}.

      You go back to the same class, and find this out for every pupil.
  held_fixed:
    type: questions
    title: From memory, once more
    text: Think of the same pupils.
    questions:
      effect_given_both: &chance
        type: slider
        step: 10
        text: How likely was a high grade for a pupil who {has_cause} and {has_mediator}?
        low: Impossible
        high: Certain
        when: {contingency: probabilistic}
      effect_given_mediator_only: {<<: *chance, text: "How likely was a high grade for a pupil who {lacks_cause} and {has_mediator}?"}
      effect_given_cause_only: {<<: *chance, text: "How likely was a high grade for a pupil who {has_cause} and {lacks_mediator}?"}
      effect_given_neither: {<<: *chance, text: "How likely was a high grade for a pupil who {lacks_cause} and {lacks_mediator}?"}
  real_world:
    type: questions
    title: In the real world
    text: Now set this class aside. Go by what you know of real schools.
    questions:
      plausible_whole: &plausible
        type: scale
        text: How plausible is it that {cause} affects the grade in {sport}?
        low: Not at all plausible
        high: Very plausible
        numbered: true
      plausible_first_link: {<<: *plausible, text: "How plausible is it that {cause} affects {mediator}?"}
      plausible_second_link: {<<: *plausible, text: "How plausible is it that {mediator} affects the grade in {sport}?"}

order: [story, first_table, before, hunch, second_table, after, memory, held_fixed, real_world, attention, about_you]

analyses:
  - {type: anova, question: cause_before, also: [cause_after, mediator_after], factors: [mechanism, contingency, balance, question]}
  - type: contrast
    name: The cause's rating drops more for the teacher
    question: cause_before
    also: [cause_after]
    factors: [mechanism, contingency, balance, question]
    weights:
      "teacher, deterministic, boys, cause_before": 1
      "teacher, deterministic, boys, cause_after": -1
      "teacher, deterministic, girls, cause_before": 1
      "teacher, deterministic, girls, cause_after": -1
      "teacher, probabilistic, boys, cause_before": 1
      "teacher, probabilistic, boys, cause_after": -1
      "teacher, probabilistic, girls, cause_before": 1
      "teacher, probabilistic, girls, cause_after": -1
      "physiology, deterministic, boys, cause_before": -1
      "physiology, deterministic, boys, cause_after": 1
      "physiology, deterministic, girls, cause_before": -1
      "physiology, deterministic, girls, cause_after": 1
      "physiology, probabilistic, boys, cause_before": -1
      "physiology, probabilistic, boys, cause_after": 1
      "physiology, probabilistic, girls, cause_before": -1
      "physiology, probabilistic, girls, cause_after": 1
  # Manipulation checks: the mechanisms should not differ in what is remembered, or in how plausible they are.
  - type: contrast
    optional: true
    name: Remembered delta P from cause to effect, teacher against physiology
    question: effect_given_cause
    also: [effect_without_cause]
    factors: [mechanism, question]
    weights: {"teacher, effect_given_cause": 1, "teacher, effect_without_cause": -1, "physiology, effect_given_cause": -1, "physiology, effect_without_cause": 1}
  - type: contrast
    optional: true
    name: Remembered delta P from cause to mediator, teacher against physiology
    question: mediator_given_cause
    also: [mediator_without_cause]
    factors: [mechanism, question]
    weights: {"teacher, mediator_given_cause": 1, "teacher, mediator_without_cause": -1, "physiology, mediator_given_cause": -1, "physiology, mediator_without_cause": 1}
  - type: contrast
    optional: true
    name: Remembered delta P from mediator to effect, teacher against physiology
    question: effect_given_mediator
    also: [effect_without_mediator]
    factors: [mechanism, question]
    weights: {"teacher, effect_given_mediator": 1, "teacher, effect_without_mediator": -1, "physiology, effect_given_mediator": -1, "physiology, effect_without_mediator": 1}
  - type: contrast
    optional: true
    name: The cause's remembered influence with the mediator held fixed
    question: effect_given_both
    also: [effect_given_mediator_only, effect_given_cause_only, effect_given_neither]
    factors: [question]
    weights: {effect_given_both: 1, effect_given_mediator_only: -1, effect_given_cause_only: 1, effect_given_neither: -1}
  - {type: anova, optional: true, question: plausible_first_link, also: [plausible_second_link], factors: [mechanism, question]}

published:
  source: "Nagel, J., & Stephan, S. (2015). Mediators or alternative explanations: Transitivity in human-mediated causal chains. Proceedings of the 37th Annual Meeting of the Cognitive Science Society, 1691–1696, experiment 1."
  n: 139
  eligibility: They lived in the UK, and passed an attention check at the end.
  results:
    - "The cause's rating dropped more for the teacher than for physiology: t(131) = 2.97, r = .25."
    - "Question: F(2, 262) = 22.00. Question by contingency: F(2, 262) = 5.99. Question by mechanism: F(2, 262) = 2.87."
    - "Balance had no effect. The means appear only in a figure."
    - "Manipulation checks, reported without statistics: the contingencies were remembered alike under both mechanisms, the cause was seen to make no difference once the mediator was held fixed, and both links were as plausible under either mechanism."

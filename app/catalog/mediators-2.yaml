extends: _mediators
name: mediators-2
title: "Mediators 2: a scale, an operator or a computer"
summary: >-
  Heavy passengers are turned away from a ride. Does any intentional agent in between displace their
  weight as the explanation, or only an ill-meaning one?
public_title: A ride at the funfair
target: 204
departures:
  - The target is 204, which divides over four cells; the paper analysed 201.

task: {trait: heavy}

factors:
  mechanism:
    scale:
      words:
        idea: >-
          the light is a safety device: **a scale in the seat** switches it on whenever the load is more than the ride can safely carry
        mediator: the scale's reading
        mediator_label: Scale found a risk
        has_mediator: was found to be at risk by the scale
        lacks_mediator: was not found to be at risk by the scale
    accurate operator:
      words:
        idea: >-
          **the operator wants to keep people safe**, and switches the light on whenever he judges someone too heavy for the ride
        mediator: the operator's judgment of the risk
        mediator_label: Operator saw a risk
        has_mediator: was judged to be at risk by the operator
        lacks_mediator: was not judged to be at risk by the operator
    biased operator:
      words:
        idea: >-
          **the operator dislikes heavy people** and enjoys showing them up, so he switches the light on whenever someone is too heavy for his liking
        mediator: the operator's dislike of the passenger
        mediator_label: Operator disliked them
        has_mediator: was disliked by the operator
        lacks_mediator: was not disliked by the operator
    computer:
      words:
        idea: >-
          **a computer that watches the power supply** switches the light on whenever it finds a fault. Faults come at
          unpredictable times, and it was pure chance that they came with the heavy passengers
        mediator: the computer's check of the power supply
        mediator_label: Computer found a fault
        has_mediator: got on while the computer found a fault
        lacks_mediator: got on while the computer found no fault

words:
  place: People queue for a swing ride at a funfair. A red light stands beside it.
  person: Passenger
  persons: passengers
  cause: the passenger's weight
  cause_label: Build
  cause_present: Heavy
  cause_absent: Not heavy
  has_cause: was heavy
  lacks_cause: was not heavy
  mediator_present: "Yes"
  mediator_absent: "No"
  outcome: whether the red light comes on
  effect_label: Red light
  effect_present: Came on
  effect_absent: Stayed off
  has_effect: got the red light

steps:
  story:
    title: The big swing
    text: |
      You are at a funfair, watching a big swing. Now and then a **red light** comes on just after
      someone has got in. That person has to get out again, without a ride.

      It seems to you that this happens more often to **heavy passengers**. You decide to keep track
      of the next {people}.
  hunch:
    text: |
      You suspect that {idea}.

      You walk over and ask the operator. **He says that you are right**, and goes through the last
      {people} passengers with you.

analyses:
  - {type: anova, question: cause_before, also: [cause_after, mediator_after], factors: [mechanism, question]}
  - &drop
    type: contrast
    question: cause_before
    also: [cause_after]
    factors: [mechanism, question]
    name: The cause's drop, accurate operator against scale
    weights: {"accurate operator, cause_before": 1, "accurate operator, cause_after": -1, "scale, cause_before": -1, "scale, cause_after": 1}
  - <<: *drop
    name: The cause's drop, biased operator against scale
    weights: {"biased operator, cause_before": 1, "biased operator, cause_after": -1, "scale, cause_before": -1, "scale, cause_after": 1}
  - <<: *drop
    name: The cause's drop, computer against scale
    weights: {"computer, cause_before": 1, "computer, cause_after": -1, "scale, cause_before": -1, "scale, cause_after": 1}
  - <<: *drop
    name: The cause's drop, computer against biased operator
    weights: {"computer, cause_before": 1, "computer, cause_after": -1, "biased operator, cause_before": -1, "biased operator, cause_after": 1}
  # Manipulation checks: the mechanisms should not differ in what is remembered.
  - {type: anova, optional: true, question: effect_given_cause, also: [effect_without_cause], factors: [mechanism, question]}
  - {type: anova, optional: true, question: mediator_given_cause, also: [mediator_without_cause], factors: [mechanism, question]}
  - {type: anova, optional: true, question: effect_given_mediator, also: [effect_without_mediator], factors: [mechanism, question]}
  - type: contrast
    optional: true
    name: Remembered delta P from cause to mediator, scale against biased operator
    question: mediator_given_cause
    also: [mediator_without_cause]
    factors: [mechanism, question]
    weights: {"scale, mediator_given_cause": 1, "scale, mediator_without_cause": -1, "biased operator, mediator_given_cause": -1, "biased operator, mediator_without_cause": 1}

published:
  source: "Nagel, J., & Stephan, S. (2015). Mediators or alternative explanations: Transitivity in human-mediated causal chains. Proceedings of the 37th Annual Meeting of the Cognitive Science Society, 1691–1696, experiment 2."
  n: 201
  eligibility: They lived in the UK, and passed an attention check at the end.
  results:
    - "Mechanism: F(3, 197) = 1.81. Question: F(2, 394) = 7.48. Interaction: F(6, 394) = 1.74."
    - "Against the scale, the cause's rating dropped no more for the accurate operator, t(197) < 1, but more for the biased operator, t(197) = 2.41, and the computer, t(197) = 2.81."
    - "The drop was as large for the biased operator as for the computer, t(197) < 1. The means appear only in a figure."
    - "Manipulation check: the contingencies were remembered alike, except that delta P from cause to mediator was higher for the scale than for the biased operator, t(197) = 2.28."

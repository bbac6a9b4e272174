extends: _common
name: case-ratings
title: "Template: 28 cases, scored against a column"
summary: >-
  Everyone rates the same 28 cases, which come from a spreadsheet together with two models' predictions. Do people
  credit a cause less when its rival is strong?
source: The column `standard` is the standard equation of singular causation, as Stephan (2019) gives it.
untested: true
public_title: What made the seed sprout?
target: 30
device: {min_width: 320, min_height: 400}

items:
  seeds: case-ratings-seeds.csv
  examples:
    - {item: example, plant: bean, tonic: 6, lamp: 3}

steps:
  story:
    type: page
    title: Stubborn seeds
    text: |
      A gardener keeps seeds that never sprout by themselves. Two things can wake them: a tonic, and a warm lamp.
      She has tried each alone on every kind of seed, so she knows how often it works.

      Now she gives each seed **both**, and shows you some that have sprouted. The first is for practice.
  seed:
    type: questions
    title: The {item.plant} seed
    text: |
      | Used alone | Seeds that sprout |
      |---|---|
      | Tonic | **{item.tonic}** in 10 |
      | Lamp | **{item.lamp}** in 10 |

      This one got both, and sprouted.
    questions:
      tonic_did:
        type: slider
        text: How sure are you that the tonic made it sprout?
        low: Sure that it did not
        high: Sure that it did
        models: [standard, strength]
  ready:
    type: page
    title: That was the practice
    text: Now come 28 seeds, each of another kind.

order:
  - story
  - {for_each: examples, practice: true, steps: [seed]}
  - ready
  - {for_each: seeds, shuffle: true, most_in_a_row: {tonic: 1}, steps: [seed]}
  - about_you

debriefing: We study how people share out the credit between two possible causes.

analyses:
  - {type: anova, question: tonic_did, factors: [tonic, lamp]}

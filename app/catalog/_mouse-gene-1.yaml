extends: _mouse-gene
target: 90
choices:
  - Mouse 25 is the first of the treated mice, and is ringed in the picture of the results.
departures:
  - The story, the questions' wording and the drawings are causelab's own.
  - A comprehension check is added, and ANOVAs stand in for the paper's multilevel models.

task:
  treated: 24
  control: 24
  treated_with: 24
  test_number: 25
  test_in_group: true

factors:
  base_rate:
    zero: {control_with: 0}
    third: {control_with: 8}
    half: {control_with: 12}

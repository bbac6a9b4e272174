extends: _mouse-gene-rounds
name: mouse-gene-2
title: "Mouse gene 2: fourteen small samples"
summary: >-
  With only eight mice a group, the causal link itself is uncertain. Do singular judgments carry that
  uncertainty, as the structure-induction model predicts?
target: 82
choices:
  - The mouse asked about is number 3 in every table (`test_number`).
departures:
  - The paper's fits of `standard` and `generalized` leave out tables with a delta P of 0; here only undefined values are left out.
  - The story, the questions' wording and the drawings are causelab's own.
  - A comprehension check is added, and an ANOVA stands in for the paper's multilevel model.

task:
  treated: 8
  control: 8
  test_number: 3

factors:
  query: [general, singular]

within:
  # Treated against control mice that express the gene, ordered by delta P.
  table:
    8 v 8: {treated_with: 8, control_with: 8, words: {chemical: Veratine, gene: KL-7}}
    6 v 6: {treated_with: 6, control_with: 6, words: {chemical: Dolexin, gene: BR-2}}
    4 v 4: {treated_with: 4, control_with: 4, words: {chemical: Miravol, gene: TM-9}}
    2 v 2: {treated_with: 2, control_with: 2, words: {chemical: Quinorel, gene: DX-4}}
    8 v 6: {treated_with: 8, control_with: 6, words: {chemical: Tebrazol, gene: PF-1}}
    6 v 4: {treated_with: 6, control_with: 4, words: {chemical: Halcidine, gene: HS-6}}
    4 v 2: {treated_with: 4, control_with: 2, words: {chemical: Nortavin, gene: NC-3}}
    2 v 0: {treated_with: 2, control_with: 0, words: {chemical: Pelmarin, gene: VA-8}}
    8 v 4: {treated_with: 8, control_with: 4, words: {chemical: Sorbanex, gene: RG-5}}
    6 v 2: {treated_with: 6, control_with: 2, words: {chemical: Ulvetine, gene: WE-2}}
    4 v 0: {treated_with: 4, control_with: 0, words: {chemical: Brenazide, gene: LO-4}}
    8 v 2: {treated_with: 8, control_with: 2, words: {chemical: Corvalin, gene: ZU-7}}
    6 v 0: {treated_with: 6, control_with: 0, words: {chemical: Fenmorel, gene: EM-3}}
    8 v 0: {treated_with: 8, control_with: 0, words: {chemical: Jorvatine, gene: YT-9}}

order:
  - story
  - briefing
  - check
  - repeat: true
    steps:
      - experiment
      - {when: {query: general}, steps: [general]}
      - {when: {query: singular}, steps: [one_mouse]}
  - about_you

analyses:
  - {type: descriptives, question: general}
  - {type: descriptives, question: singular}
  - {type: anova, question: general, also: [singular], factors: [query, table]}
  - {type: fits, question: singular, within: delta_p}

published:
  source: "Stephan, S., & Waldmann, M. R. (2018). Preemption in singular causation judgments: A computational model. Topics in Cognitive Science, 10, 242–257, experiment 2."
  n: 82
  eligibility: They came from Prolific, and had English as their first language.
  results:
    - "For singular ratings, r, R² and RMSE were .94, .88 and .11 for sisc."
    - "They were .88, .77 and .27 for standard, and .90, .82 and .22 for generalized, leaving out tables with a delta P of 0."
    - "They were .93, .87 and .09 for bayesian_standard, and .90, .82 and .14 for sisc_standard."
    - "Within a delta P of 0, .25, .50 and .75, r was .72, 1.00, .88 and 1.00 for sisc; −.78, .38, .79 and 1.00 for bayesian_standard; and −.68, −.61, .44 and −1.00 for sisc_standard."
    - "Within a delta P of .25 and .50, it was .21 and .68 for standard. For generalized it was .98 and .85, and 1.00 at .75. The others were undefined."

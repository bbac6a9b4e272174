extends: timed-tables
name: timed-tables-2
title: "Timed tables 2: the second experiment"
summary: >-
  The same 18 pairs of records, with the means of Greville and Buehner's second experiment, in which
  ratings followed rate power more steeply.
target: 35
choices:
  - Buehner's paper gives both experiments one design, and does not say how their instructions differed. This is the task of `timed-tables`.

published:
  source: Greville and Buehner (2007), experiment 2, as tabulated in Buehner's paper on causal power for rate data.
  n: 35
  means:
    influence:
      A: [-1.26, 35.19]
      B: [-46.60, 30.15]
      C: [-79.43, 13.22]
      D: [-89.63, 14.03]
      E: [21.77, 31.40]
      F: [-10.86, 38.26]
      G: [-33.26, 35.79]
      H: [-53.46, 40.66]
      I: [-25.14, 24.06]
      J: [-36.49, 24.78]
      K: [-45.46, 32.60]
      L: [13.29, 16.04]
      M: [23.49, 22.38]
      N: [26.26, 22.53]
      O: [5.91, 21.44]
      P: [1.57, 21.69]
      Q: [-9.14, 10.47]
      R: [-7.86, 12.14]
  results:
    - Rate power explained 92% of the variance of these means.

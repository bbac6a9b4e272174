extends: _watchtower
choices:
  - The n flights that arrive are the gamma quantiles (i - 0.5) / n (`quantiles`).
  - Lost pigeons are shuffled among them, and Next unlocks 500 ms after the notice (`unlock_ms`).
  - The gamma shapes and their scale come from a figure in the authors' 2018 conference paper.

factors:
  strength: {}
  latency:
    fast: {target: {shape: 10}, other: {shape: 30}}
    slow: {target: {shape: 30}, other: {shape: 10}}

words:
  evidence: The two pigeons left **at the very same moment**, and nothing else can set off the alarm.

steps:
  briefing:
    text: |
      You will watch **{pigeons} pigeons from each tower**, one tower after the other. Some take
      longer than others, and **some get lost** and never land. Nothing but these towers' pigeons
      can set off the alarm.

      You cannot see them in the air. An orange disc appears behind a **tower when it sends** a
      pigeon, and behind the **palace when the pigeon lands**. If one is lost, a notice says so.

      Get a feel for how long each tower's pigeons take, and how many of them arrive. At the end we
      will ask you about one particular alarm.
  check:
    questions:
      attend:
        options:
          time: How long each tower's pigeons take, and how many arrive

order:
  [story, briefing, check, first_notice, first_flights, second_notice, second_flights, test, control, about_you]

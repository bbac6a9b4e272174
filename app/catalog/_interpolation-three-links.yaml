extends: _interpolation

factors:
  structure:
    direct: {links: 1}
    indirect:
      links: 3
      words:
        mechanism: >-
          The link is **indirect**. First, {cause} can sometimes lead to **{middle_1}**, {nature_1}. That can sometimes lead
          to **{middle_2}**, {nature_2}. And that in turn can sometimes lead to {effect}.

steps:
  discovery:
    nodes:
      first: {label: "{middle_1}", art: cells, when: {structure: indirect}}
      second: {label: "{middle_2}", art: cells, when: {structure: indirect}}
    arrows:
      - {cause: cause, effect: effect, when: {structure: direct}}
      - {cause: cause, effect: first}
      - {cause: first, effect: second}
      - {cause: second, effect: effect}

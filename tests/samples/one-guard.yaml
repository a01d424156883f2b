name: One guard
party: [Vesper]
zones:
  scene: {}
guards:
  guard: {creature: Guard, post: scene}
creatures:
  Vesper:
    name: Vesper
    class: rogue
    level: 4
    ac: 15
    hp: 27
    abilities: {str: 10, dex: 18, con: 12, int: 12, wis: 13, cha: 14}
    skills: {acrobatics: 6, stealth: 8, deception: 6, perception: 3, sleight_of_hand: 6}
    saves: {dex: 6, int: 3}
    attacks:
      - {name: Shortsword, to_hit: 6, damage: 1d6+4, type: piercing}
    sneak_attack: 2d6

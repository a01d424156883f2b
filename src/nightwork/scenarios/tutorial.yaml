name: Pike's Ferry
note: >
  A first heist, in six steps and about twenty minutes. Play it alone, or with two friends.

  Read out: "Old Pike runs the only ferry for ten miles, and when the midwife could not pay his night
  fare he kept her bag. She has a birth to attend before morning. You have drifted up to his jetty
  without a sound, and the lookout has his back to you."

  Each zone's note holds the next steps, starting at the Jetty. Notes are for you alone. If the dice
  go another way, play on and see what comes of it, or undo: nothing is ever lost.

  One house rule is in force: a choked guard struggles at disadvantage. As written, a choke seldom holds.
alert: unaware
show_alert: true
start: jetty
route: [jetty, yard, office, lockup]
edition: 2024
rules: {choked_escape: disadvantage}

zones:
  jetty:
    doors: [yard]
    note: >
      1. A takedown. Have Tamsin take down Lookout, and declare a knockout. It is one plain d20, read
      on a row that the guard's CR and the alert state choose. Then see what is coming: he wakes in ten
      minutes, and Lantern is on her way here.

      2. The body. Have Borrel stash Lookout. Binding, gagging and hiding take a minute each.

      3. A patrol. Wait five minutes. The clock stops early, at 4:00, when Lantern walks in. Sneak past
      her. She then finds the body or, if it is well hidden, only the empty post. Either is a proposal,
      which you accept, amend or dismiss. Accept it, and the alert rises. Move to the Office.
  yard:
    doors: [office]
    bell: true
    note: >
      Eel traps, a mule and the ferry bell. If Lantern is here, sneak or bluff past. A guard who knows
      where the party is shouts a round later, and that means Lockdown.
  office:
    doors: [lockup]
    tasks:
      - {name: Pick the padlock, time: 3m, skill: sleight of hand, dc: 12, noisy: true, unlocks: lockup}
    note: >
      4. A choke. Pike is counting coppers. Sneak in, and have Borrel choke him with a soft garrote (a
      scarf). Look at the odds first, then play it a round at a time: three failed saves put him out. If
      the grab misses or he breaks free, you have one round before he shouts. Grab again, or undo.

      5. A lock. Have Tamsin pick the padlock; a failed try costs the time and can be made again. Borrel
      can stash Pike meanwhile, if you start the two together. Then move to the Lock-up.
  lockup:
    label: Lock-up
    tasks:
      - {name: Search the shelves, time: 4m}
    loot:
      - {name: the midwife's bag, needs: Search the shelves}
      - {name: a jar of 31 silver pieces, needs: Search the shelves}
    note: >
      6. A guard wakes. Search the shelves. At about 10:06 Lookout comes round. Bound and gagged, he gets
      one secret try at the knots; had you skipped step 2, he would be shouting now. Accept it, wait for
      the search to end, and take the bag. Go back to the Jetty, leave, and read the recap.

guards:
  lookout:
    creature: Guard
    post: jetty
    appears_as: Ferryman
    note: Pike's nephew. He is watching his fishing line.
  lantern:
    creature: Guard
    patrol:
      - yard: 4m
      - jetty: 2m
    appears_as: Watchwoman
    note: Paid by the night, and does not want trouble. She will believe in a late passenger.
  pike:
    creature: Commoner
    post: office
    appears_as: Old man
    note: He lost the padlock's key years ago, and gets in by a loose board that he will never admit to.

party:
  - creature:
      name: Tamsin
      class: rogue
      level: 3
      ac: 15
      hp: 24
      abilities: {str: 8, dex: 17, con: 14, int: 12, wis: 10, cha: 14}
      saves: {dex: 5, int: 3}
      skills: {acrobatics: 5, deception: 4, investigation: 3, perception: 2, sleight of hand: 7, stealth: 7}
      attacks:
        - {name: Shortsword, to_hit: 5, damage: 1d6+3, type: piercing}
      sneak_attack: 2d6
    note: The midwife brought her into the world, and has never let her forget it.
  - creature:
      name: Borrel
      class: fighter
      level: 3
      ac: 16
      hp: 28
      abilities: {str: 17, dex: 14, con: 14, int: 8, wis: 12, cha: 10}
      saves: {str: 5, con: 4}
      skills: {athletics: 5, intimidation: 2, perception: 3, stealth: 4, survival: 3}
      attacks:
        - {name: Warhammer, to_hit: 5, damage: 1d8+3, type: bludgeoning}
    note: It is his sister who is in labour.

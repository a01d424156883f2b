name: Pike's Ferry
note: >
  A first heist, in seven steps and about twenty minutes. Play it alone, or with two friends.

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
      her. She then notices the empty post, or finds the body. Either is a proposal, which you accept,
      amend or dismiss. Read what accepting would do, and this once dismiss it: she thinks that he is
      sleeping off his supper. Move to the Eel shed.
    outline: 60,250 460,250 520,310 520,530 900,530 900,770 520,770 520,990 460,1050 60,1050 0,990 0,310
  yard:
    doors: [office, shed]
    bell: true
    note: >
      Eel traps, a mule and the ferry bell. If Lantern is here, sneak or bluff past. A guard who knows
      where the party is shouts a round later, and that means Lockdown.
    outline: 900,330 1000,160 1200,80 1700,80 1700,1250 1250,1250 1020,1160 900,980
  shed:
    label: Eel shed
    open: [{to: office, at: "2120,720 2280,720"}]
    light: dark
    note: >
      4. A thrown stone. Through a doorway, Pike is counting coppers in the lamplight. Tamsin lobs a stone
      among the pails: make a noise here. The proposal says who hears it, and who will come to look.
      Accept it, and the alert rises. Wait a minute. Pike walks in before it is up.

      5. A choke in the dark. Here Pike's Perception is 5 lower, and the party has advantage on Stealth.
      Sneak, and have Borrel choke him with a soft garrote (a scarf). Look at the odds first: three failed
      saves put him out. If the grab misses or he breaks free, you have one round before he shouts. Grab
      again, or undo.

      6. A key. Have Tamsin search Pike while Borrel stashes him: start the two together. Then move to the
      Lock-up. The key opens its padlock in passing.
    outline: 1700,720 2400,720 2400,1060 2260,1200 1700,1200
  office:
    doors: [{to: lockup, lock: 12, key: the padlock key}]
    note: >
      A stool, a lamp and a padlocked door. Without Pike's key, Tamsin can unlock it with her thieves'
      tools, at a minute a try. Borrel can force it, but that is a noise.
    outline: 1700,200 1860,200 1950,80 2150,80 2240,200 2400,200 2400,720 1700,720
  lockup:
    label: Lock-up
    light: dim
    tasks:
      - {name: Search the shelves, time: 4m}
    loot:
      - {name: the midwife's bag, needs: Search the shelves}
      - {name: a jar of silver, needs: Search the shelves, value: 3}
    note: >
      7. A guard wakes. Search the shelves. At about 10:06 Lookout comes round. Bound and gagged, he gets
      one secret try at the knots; had you skipped step 2, he would be shouting now. Accept it, wait for
      the search to end, and take the bag. Go back to the Jetty, sneaking past Lantern on the way. Leave,
      and read the recap.
    outline: 2400,260 2820,260 2900,340 2900,640 2820,720 2400,720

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
    lantern: true
    note: Paid by the night, and does not want trouble. She will believe in a late passenger.
  pike:
    creature: Commoner
    post: office
    appears_as: Old man
    carries: [the padlock key]
    note: He wears the key round his neck, and is too mean to light a second lamp.

party:
  - creature:
      name: Tamsin
      class: rogue
      level: 3
      ac: 15
      hp: 24
      abilities: {str: 8, dex: 17, con: 14, int: 12, wis: 10, cha: 14}
      saves: {dex: 5, int: 3}
      skills:
        {acrobatics: 5, deception: 4, investigation: 3, perception: 2, sleight of hand: 7, stealth: 7,
         thieves' tools: 7}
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

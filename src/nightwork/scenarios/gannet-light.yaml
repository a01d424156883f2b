name: The Gannet Light
note: >
  A one-shot for four characters of level 5, in about three hours.

  The job. Read out: "Three ships have broken on Gannet Rock since autumn, each on a night when the
  lighthouse was dark. Tomorrow a magistrate lands to hang its keeper, Edda Marrow, for being drunk at her
  post. Harbourmaster Quill says that she is innocent: the company of guards he sent to hold the rock has
  turned wrecker, and the keeper's log will prove it. He offers 800 gold for the log, sealed and unread.
  He has lent you a skiff, and four blue harbour cloaks against the rain."

  The truth. Quill runs the wreckers. The magistrate is not coming tomorrow but tonight, aboard the
  Patience, and at 00:45 Captain Sarn will put out the lamp. Quill wants the log burnt, and four strangers
  found on the rock to take the blame. Sarn has been told to expect thieves in blue cloaks an hour after
  the wreck; the party is early, and her crew knows nothing. Edda, the letter in the Office and the view
  from the Lamp room each give this away.

  Ways in. By the Landing, with a bluff or a takedown; through the Sea cave and its grate; or up the slop
  chute to the Kitchen. Tally, Turnkey and Sarn each carry a key.

  Lockdown. The crew makes for the party, and gives up if Sarn falls.
  Captives wake in the Cell, with Edda and ten minutes to spare.

  Endings. If the lamp burns at 00:55, the Patience clears the reef, and the log or the letter hangs
  Quill; the magistrate pays 1,000 gold. If it is dark, she strikes: the skiff can save six of her forty,
  and Quill's launch arrives at dawn with a warrant for four people in blue. A party that hands over the
  log unread is paid in full, and arrested on the quay.
alert: unaware
start: skiff
start_time: "00:00"
route: [sea-cave, cellar, stair, office, stair, lamp-room]
edition: 2024
events:
  - name: A ship's lanterns show to the south
    at: "00:25"
    note: Anyone out of doors or in the Lamp room sees them. She is making straight for the light.
  - name: Sarn has the lamp put out
    at: "00:45"
    light: {lamp-room: dark, yard: dark}
    note: Dismiss this if the shutters are jammed, or if nobody is left to pull the rope.
  - name: The Patience reaches the reef
    at: "00:55"
    note: If the lamp is burning she clears it. If not, she strikes.
  - name: Wick puts out the lamp early
    alert: lockdown
    light: {lamp-room: dark, yard: dark}
    note: Dismiss this if he is down, or the shutters are jammed.
  - name: A needle under the coins
    take: the crew's wages
    save: dex 13
    damage: 2d6 poison

zones:
  skiff:
    doors:
      - landing
      - {to: sea-cave, at: "530,500 700,500"}
      - {to: kitchen, check: athletics 14, time: 3m, at: "1080,250 1170,250"}
    light: dark
    note: >
      Black swell, and the beam wheeling overhead. Show all three ways in: a lantern on the landing, a
      cave mouth at the waterline, a greasy chute forty feet up. Anyone
      who looks over the cloaks finds their own name newly stitched in the collar.
    floor: -1
    outline: 0,690 70,610 170,545 320,500 820,500 900,560 900,820 820,880 320,880 170,835 70,770
  landing:
    open: [{to: yard, at: "990,1000 1080,1000"}]
    open_to: [crew]
    loot: [{name: two crew oilskins, noticed: false}]
    note: >
      Wet steps, a crane and a speaking tube. A delivery of lamp oil is overdue, which makes a good lie.
      Give whoever wears an oilskin the cover "crew"; with the Disguise effect too, they can stand in at an
      empty post. A scuffle here carries up to the Yard.
    floor: -1
    outline: 250,880 950,880 950,900 1150,900 1150,1100 950,1100 950,1330 400,1330 250,1180
  yard:
    doors: [kitchen, barracks, {to: stair, at: "2058,742 2058,858"}]
    light: dim
    open_to: [crew]
    bell: true
    tasks:
      - {name: Unhook the bell's clapper, time: 2m, skill: sleight of hand, dc: 12, noisy: true}
    note: >
      Cobbles, the fog bell and a kennel made from a ship's bow, with the name Marigold still on it. With
      the clapper out, take the bell off this zone. Carts and ropes stand ready, as if for a night's hauling.
    outline: >-
      900,620 1020,482 2182,482 2110,575 2065,684 2050,800 2065,916 2110,1025 2182,1118 1000,1118 900,1020
  barracks:
    light: dim
    tasks:
      - {name: Search the sea chests, time: 4m, skill: investigation, dc: 12}
    loot:
      - {name: drowned sailors' rings, needs: Search the sea chests, value: 140}
    note: >
      Even the sleeper has his boots on. Listening at the door gives: "Last one, she says. Then
      we're all paid off." A wedge under the door holds it for a minute.
    outline: 1250,1118 2150,1118 2150,1620 1830,1620 1830,1700 1570,1700 1570,1620 1250,1620
  kitchen:
    doors: [{to: cellar, at: "1890,130 1980,130"}]
    open_to: [crew]
    loot: [{name: a mutton bone, noticed: false}]
    note: >
      Soup for twelve on the fire, and a pile of empty sacks. The bone keeps Biscuit quiet for ten minutes:
      dismiss any meeting with him in that time.
    outline: >-
      1200,0 1480,0 1480,-80 1720,-80 1720,0 2000,0 2000,482 1200,482 1200,330 1050,330 1050,170 1200,170
  sea-cave:
    doors: [{to: cellar, lock: 15, key: the grate key}]
    light: dark
    loud: true
    note: >
      Knee-deep water, booming surf, three figureheads and an iron grate. Tally comes down to feel for the
      tide mark, and leaves the grate locked behind him.
    floor: -1
    outline: >-
      470,500 400,380 440,200 580,60 800,-10 1000,50 1180,-10 1380,70 1500,200 1500,420 1390,530 1200,570
      1030,490 870,440 760,500
  cellar:
    doors: [{to: cell, lock: 14, key: the cell key}, {to: stair, at: "2455,450 2545,450"}]
    light: dim
    open_to: [crew]
    tasks:
      - {name: Search the salvage, time: 5m, skill: investigation, dc: 13}
    loot:
      - {name: a Potion of Healing, needs: Search the salvage, value: 50, noticed: false}
      - {name: a case of saffron, needs: Search the salvage, value: 300}
    note: >
      Three ships' cargo, dried and stacked. Every crate already bears the harbour's customs seal, which
      only Quill holds. Behind a door, a woman is counting the turns of the lamp aloud.
    floor: -1
    outline: 1500,60 2300,60 2300,380 2540,380 2620,460 2620,660 2480,800 1500,800
  cell:
    light: dark
    loot: [Edda Marrow]
    note: >
      Edda has never touched drink. "They've trimmed my wicks short. They only do that on a wrecking
      night." She saw Quill here in person, and knows that the log is behind the chart in the Office (no
      search needed) and that Brass lets by anyone who says "Oil for the lamp". She can relight the lamp
      in a round. If she leaves, she is missed like any other loot.
    floor: -1
    outline: 1650,800 2200,800 2200,1150 2100,1250 1750,1250 1650,1150
  stair:
    doors:
      - {to: office, lock: 15, key: the office key, at: "2785,730 2875,730"}
      - {to: lamp-room, at: "2785,870 2875,870"}
    note: >
      A hundred and twelve steps, with alcoves of oil casks to hide behind. The Office is halfway up. A
      duty board shows the captain's rounds: give the players her timetable if they read it.
    outline: >-
      2950,800 2935,916 2890,1025 2818,1118 2725,1190 2616,1235 2500,1250 2384,1235 2275,1190 2182,1118
      2110,1025 2065,916 2050,800 2065,684 2110,575 2182,482 2275,410 2384,365 2500,350 2616,365 2725,410
      2818,482 2890,575 2935,684
  office:
    tasks:
      - {name: Search the office, time: 4m, skill: investigation, dc: 13}
      - {name: Open the strongbox, time: 4m, skill: thieves' tools, dc: 17, noisy: true}
    loot:
      - {name: the keeper's log, needs: Search the office}
      - {name: a letter under the harbour seal, needs: Search the office}
      - {name: the crew's wages, needs: Open the strongbox, value: 600}
    note: >
      The log names Quill on every dark night. The letter reads: "The Patience passes tonight with the
      magistrate aboard. Dark at a quarter to one. Four in blue will call at two; let them take the book,
      then see that they are found on the rocks. Q." The strongbox also holds Quill's draft of a second
      warrant, for Sarn. Shown that, she changes sides.
    floor: 1
    outline: >-
      2930,800 2915,911 2872,1015 2804,1104 2715,1172 2611,1215 2500,1230 2389,1215 2285,1172 2196,1104
      2128,1015 2085,911 2070,800 2085,689 2128,585 2196,496 2285,428 2389,385 2500,370 2611,385 2715,428
      2804,496 2872,585 2915,689
  lamp-room:
    bell: true
    tasks:
      - {name: Jam the shutters open, time: 3m, skill: athletics, dc: 13, noisy: true}
      - {name: Relight the lamp, time: 2m}
    note: >
      Heat, brass and a wall of glass. The shutter rope hangs ready, freshly greased, and
      from 00:25 a ship is in plain view, flying a magistrate's lanterns. Jammed shutters take Sarn five
      minutes to free, and she must then be kept from the rope until 00:55. The trapdoor can be barred.
      When the lamp is relit, set this zone's light to bright.
    floor: 2
    outline: >-
      2915,911 2804,1104 2611,1215 2389,1215 2196,1104 2085,911 2085,689 2196,496 2389,385 2611,385 2804,496
      2915,689

guards:
  winch:
    creature: Guard
    post: landing
    check_in: 15m
    note: Calls "All's well" up the speaking tube. Cold, bored and longing for the oil boat.
  lantern:
    creature: Guard
    patrol:
      - yard: 4m
      - landing: 2m
      - yard: 1m
      - kitchen: 3m
    lantern: true
    note: Lingers in the Kitchen for the warmth. The first to notice that Winch is gone.
  biscuit:
    creature: Mastiff
    post: yard
    appears_as: Dog
    stays: true
    note: Edda's dog, on a chain. No bluff works on him, but he never barks at anyone who is with her.
  cook:
    creature: Commoner
    post: kitchen
    appears_as: Cook
    civilian: true
    note: Her brother sailed on the Marigold. Told what the crew does, she helps and raises no alarm.
  dice:
    creature: Tough
    post: barracks
    asleep: true
    carries: [a purse of winnings]
    note: He has won all that there is to win, and is asleep on it.
  knuckles:
    creature: Tough
    post: barracks
    note: Cleaned out, and glad of any reason to go and look at a noise.
  bosun:
    creature: Pirate
    patrol:
      - barracks: 14m
      - yard: 2m
      - kitchen: 2m
      - cellar: 1m
      - stair: 30s
      - yard: 30s
    appears_as: Sailor
    note: Sarn's second. He knows every face in the crew, so make him wary if he meets a stranger in oilskins.
  tally:
    creature: Bandit
    patrol:
      - cellar: 5m
      - sea-cave: 2m
    appears_as: Storeman
    carries: [the grate key]
    note: He has been skimming, and will take 20 gold to see nothing.
  turnkey:
    creature: Guard
    patrol:
      - kitchen: 11m
      - cellar: 1m
      - cell: 2m
      - cellar: 1m
    carries: [the cell key]
    lantern: true
    note: Takes Edda her soup. He is ashamed, and it shows.
  brass:
    creature: Animated Armor
    post: stair
    appears_as: Diving suit
    stays: true
    note: >
      A salvaged diving suit that walks. It cannot be taken down, choked or lied to, but it notices
      little. It has no voice, and raises the alarm by beating on its helmet.
  wick:
    creature: Scout
    post: lamp-room
    check_in: 20m
    appears_as: Lookout
    stays: true
    note: Answers the captain's whistle by the speaking tube. He is sharp-eyed, and he pulls the rope.
  sarn:
    creature: Guard Captain
    label: Sarn
    patrol:
      - office: 8m
      - stair: 1m
      - yard: 30s
      - barracks: 12m
      - yard: 30s
      - stair: 1m
      - office: 17m
      - stair: 1m
      - lamp-room: 18m
      - stair: 1m
    appears_as: Officer
    carries: [the office key]
    note: >
      The captain, and the hard one: too tough for Subdue dice and too strong to choke. Unless the alert
      calls her away, she is out of the Office from 00:08 to 00:23, and in the Lamp room from 00:41. She
      has begun to wonder why Quill would leave any witness alive.

party:
  - creature:
      name: Pim
      class: rogue
      level: 5
      size: small
      ac: 16
      hp: 38
      abilities: {str: 8, dex: 19, con: 14, int: 12, wis: 10, cha: 14}
      saves: {dex: 7, int: 4}
      skills:
        {acrobatics: 7, deception: 5, investigation: 4, perception: 3, sleight of hand: 10, stealth: 10,
         thieves' tools: 10}
      features: [lucky]
      attacks:
        - {name: Shortsword, to_hit: 7, damage: 1d6+4, type: piercing}
      sneak_attack: 3d6
    carries: [thieves' tools, a silk cord]
    note: >
      Halfling Thief, with Cunning Action and Uncanny Dodge. The cord is a soft garrote.
      Owes the harbour 200 gold in fines, which Quill has offered to forget.
  - creature:
      name: Orsolya
      class: fighter
      level: 5
      ac: 16
      hp: 44
      abilities: {str: 19, dex: 14, con: 14, int: 8, wis: 12, cha: 10}
      saves: {str: 7, con: 5}
      skills: {athletics: 7, intimidation: 3, perception: 4, survival: 4}
      advantage: [athletics]
      senses: {darkvision: 120}
      attacks_per_action: 2
      attacks:
        - {name: Maul, to_hit: 7, damage: 2d6+4, type: bludgeoning}
    carries: [50 feet of rope]
    note: >
      Orc Champion in a chain shirt, with Action Surge, Second Wind (1d10+5) and critical hits on 19.
      Once served under Sarn, and liked her.
  - creature:
      name: Teal
      class: ranger
      level: 5
      ac: 16
      hp: 44
      abilities: {str: 12, dex: 19, con: 14, int: 8, wis: 14, cha: 10}
      saves: {str: 4, dex: 7}
      skills: {athletics: 4, insight: 5, perception: 8, sleight of hand: 7, stealth: 7, survival: 5}
      senses: {darkvision: 60}
      attacks_per_action: 2
      attacks:
        - {name: Shortsword, to_hit: 7, damage: 1d6+4, type: piercing}
    note: >
      Elf Hunter, with a longbow. Spell slots 4 and 2, DC 13: Pass without Trace, Silence,
      Fog Cloud, Cure Wounds, Hunter's Mark. Piloted the Marigold out of harbour on her last night.
  - creature:
      name: Lucan
      class: bard
      level: 5
      ac: 14
      hp: 33
      abilities: {str: 8, dex: 14, con: 12, int: 10, wis: 14, cha: 19}
      saves: {dex: 5, cha: 7}
      skills:
        {acrobatics: 3, animal handling: 3, arcana: 1, athletics: 0, deception: 10, history: 1, insight: 5,
         intimidation: 5, investigation: 3, medicine: 5, nature: 1, perception: 3, performance: 7,
         persuasion: 10, religion: 3, sleight of hand: 3, stealth: 5, survival: 3}
      senses: {darkvision: 60}
      attacks:
        - {name: Dagger, to_hit: 5, damage: 1d4+2, type: piercing}
    note: >
      Tiefling of the College of Lore, with four d8s of Bardic Inspiration. Spell slots 4, 3 and 2, DC 15:
      Disguise Self, Sleep, Healing Word, Invisibility, Suggestion, Dispel Magic. Edda taught him to read.

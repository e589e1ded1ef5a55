folder: Realmspire
game: realmspire
defaults:
  type: character
  system: { ruleset: realmspire, money: 50 }
entries:
  hedda-stonewall:
    name: Hedda Stonewall
    icon: swordwoman
    system:
      origin: { realm: Nidavellir }
      attributes:
        strength: { score: 14 }
        endurance: { score: 13 }
        agility: { score: 9 }
        perception: { score: 9 }
        intellect: { score: 7 }
        willpower: { score: 10 }
        charisma: { score: 9 }
        luck: { score: 9 }
      skills:
        fightingStyle: { rank: 1 }
        athletics: { rank: 1 }
        command: { rank: 1 }
        intimidation: { rank: 1 }
        dodge: { rank: 1 }
      biography: "<p>A warrior. She guarded caravans until one failed to arrive, and means to learn why.</p><p><em>This character is ours, not official, and is built by our default budget.</em></p>"
    items:
      longsword: { from: equipment/longsword, system: { carry: equipped } }
      round-shield: { from: equipment/round-shield, system: { carry: equipped } }
      chain-shirt: { from: equipment/chain-shirt, system: { carry: equipped } }
      backpack: { from: equipment/backpack, system: { carry: equipped } }
      rations: { from: equipment/rations, system: { quantity: 3 } }
      waterskin: { from: equipment/waterskin }
      torch: { from: equipment/torch, system: { quantity: 2 } }
  corin-larch:
    name: Corin Larch
    icon: bowman
    system:
      origin: { realm: Talamh }
      attributes:
        strength: { score: 9 }
        endurance: { score: 10 }
        agility: { score: 14 }
        perception: { score: 13 }
        intellect: { score: 8 }
        willpower: { score: 9 }
        charisma: { score: 7 }
        luck: { score: 10 }
      skills:
        fightingStyle: { rank: 1 }
        observation: { rank: 1 }
        survival: { rank: 1 }
        nature: { rank: 1 }
        stealth: { rank: 1 }
      biography: "<p>A hunter. He followed a white stag out of his own woods, and has not found the way back.</p><p><em>This character is ours, not official, and is built by our default budget.</em></p>"
    items:
      shortbow: { from: equipment/shortbow, system: { carry: equipped } }
      arrow: { from: equipment/arrow, system: { quantity: 20 } }
      dagger: { from: equipment/dagger }
      leather-armor: { from: equipment/leather-armor, system: { carry: equipped } }
      backpack: { from: equipment/backpack, system: { carry: equipped } }
      rations: { from: equipment/rations, system: { quantity: 3 } }
      waterskin: { from: equipment/waterskin }
      torch: { from: equipment/torch, system: { quantity: 2 } }
  pell-quickthorn:
    name: Pell Quickthorn
    icon: hooded-figure
    system:
      origin: { realm: Gaia }
      attributes:
        strength: { score: 7 }
        endurance: { score: 8 }
        agility: { score: 14 }
        perception: { score: 10 }
        intellect: { score: 10 }
        willpower: { score: 7 }
        charisma: { score: 11 }
        luck: { score: 13 }
      skills:
        fightingStyle: { rank: 1 }
        stealth: { rank: 1 }
        sleightOfHand: { rank: 1 }
        deception: { rank: 1 }
        dodge: { rank: 1 }
      biography: "<p>A rogue. Pell owes money in three cities, under four names.</p><p><em>This character is ours, not official, and is built by our default budget.</em></p>"
    items:
      dagger: { from: equipment/dagger, system: { carry: equipped } }
      lockpick: { from: equipment/lockpick, system: { quantity: 3 } }
      caltrops: { from: equipment/caltrops }
      rope: { from: equipment/rope }
      backpack: { from: equipment/backpack, system: { carry: equipped } }
      rations: { from: equipment/rations, system: { quantity: 3 } }
      waterskin: { from: equipment/waterskin }
      torch: { from: equipment/torch, system: { quantity: 2 } }
  ysolde-marrow:
    name: Ysolde Marrow
    icon: woman-elf-face
    system:
      origin: { realm: Pandora }
      attributes:
        strength: { score: 7 }
        endurance: { score: 9 }
        agility: { score: 9 }
        perception: { score: 10 }
        intellect: { score: 14 }
        willpower: { score: 13 }
        charisma: { score: 10 }
        luck: { score: 8 }
      skills:
        focus: { rank: 1 }
        investigation: { rank: 1 }
        nature: { rank: 1 }
        persuasion: { rank: 1 }
        dodge: { rank: 1 }
      biography: "<p>A scholar. She borrowed a book from her college, and is in no hurry to return it.</p><p><em>This character is ours, not official, and is built by our default budget.</em></p>"
    items:
      quarterstaff: { from: equipment/quarterstaff, system: { carry: equipped } }
      spelltome: { from: equipment/spelltome }
      first-aid-kit: { from: equipment/first-aid-kit }
      backpack: { from: equipment/backpack, system: { carry: equipped } }
      rations: { from: equipment/rations, system: { quantity: 3 } }
      waterskin: { from: equipment/waterskin }
      torch: { from: equipment/torch, system: { quantity: 2 } }
      ember-dart: { from: spells/ember-dart }
      knit-flesh: { from: spells/knit-flesh }
      wisp-light: { from: spells/wisp-light }
      stone-ward: { from: spells/stone-ward }

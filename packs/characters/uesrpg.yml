folder: UESRPG 3e
game: uesrpg
defaults:
  type: character
entries:
  sera-voln:
    name: Sera Voln
    icon: hooded-figure
    prototypeToken: { bar2: { attribute: pools.magicka } }
    system:
      ruleset: uesrpg
      attributes:
        strength: { score: 38 }
        endurance: { score: 41 }
        agility: { score: 45 }
        intelligence: { score: 42 }
        willpower: { score: 36 }
        perception: { score: 44 }
        personality: { score: 35 }
        luck: { score: 37 }
      skills:
        combatStyle: { rank: 2 }
        evade: { rank: 2 }
        stealth: { rank: 2 }
        observe: { rank: 1 }
        athletics: { rank: 1 }
        lore: { rank: 1 }
        illusion: { rank: 1 }
      fortune: { lucky: [7, 31, 64], unlucky: [22, 85] }
      biography: "<p>A courier who reads the letters that she carries.</p><p><em>This sample is ours, not official, and so are the figures of its gear.</em></p>"
    items:
      shortsword: { from: uesrpg/shortsword, system: { carry: equipped } }
      leather-armor: { from: uesrpg/leather-armor, system: { carry: equipped } }
      backpack: { from: uesrpg/backpack, system: { carry: equipped } }

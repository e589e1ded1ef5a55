folder: Three Ranks
game: threeRanks
defaults:
  type: character
entries:
  oda-brightwater:
    name: Oda Brightwater
    icon: swordwoman
    prototypeToken: { bar2: { attribute: null } }
    system:
      ruleset: threeRanks
      attributes:
        strength: { score: 3 }
        endurance: { score: 2 }
        vitality: { score: 2 }
        agility: { score: 1 }
        dexterity: { score: 2 }
        reflexes: { score: 3 }
        knowledge: { score: 0 }
        logic: { score: 1 }
        perception: { score: 2 }
        resolve: { score: 2 }
        empathy: { score: 1 }
        presence: { score: 1 }
      biography: "<p>A ferry guard who has seen what lives under the crossing.</p><p><em>This sample is ours, not official, and so are the figures of its gear.</em></p>"
    items:
      spear: { from: three-ranks/spear, system: { carry: equipped } }
      backpack: { from: three-ranks/backpack, system: { carry: equipped } }

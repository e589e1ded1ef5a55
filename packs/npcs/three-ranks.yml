folder: Three Ranks
game: threeRanks
defaults:
  type: npc
entries:
  gate-warden:
    name: Gate Warden
    icon: crested-helmet
    prototypeToken: { bar2: { attribute: null } }
    system:
      ruleset: threeRanks
      attributes:
        strength: { score: 3 }
        endurance: { score: 2 }
        vitality: { score: 2 }
        agility: { score: 1 }
        dexterity: { score: 1 }
        reflexes: { score: 2 }
        knowledge: { score: 0 }
        logic: { score: 1 }
        perception: { score: 3 }
        resolve: { score: 2 }
        empathy: { score: 0 }
        presence: { score: 1 }
      level: 2
      biography: "<p>Remembers every face that has passed the gate.</p><p><em>This sample is ours, not official, and so are the figures of its gear.</em></p>"
    items:
      halberd: { from: three-ranks/halberd, system: { carry: equipped } }

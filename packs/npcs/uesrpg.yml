folder: UESRPG 3e
game: uesrpg
defaults:
  type: npc
entries:
  road-bandit:
    name: Road Bandit
    icon: cloak-dagger
    prototypeToken: { bar2: { attribute: pools.magicka } }
    system:
      ruleset: uesrpg
      attributes:
        strength: { score: 40 }
        endurance: { score: 38 }
        agility: { score: 42 }
        intelligence: { score: 30 }
        willpower: { score: 30 }
        perception: { score: 35 }
        personality: { score: 28 }
        luck: { score: 30 }
      skills:
        combatStyle: { rank: 2 }
        stealth: { rank: 1 }
        evade: { rank: 1 }
      biography: "<p>Asks for a toll on a road that is not his.</p><p><em>This sample is ours, not official, and so are the figures of its gear.</em></p>"
    items:
      handaxe: { from: uesrpg/handaxe, system: { carry: equipped } }
      leather-armor: { from: uesrpg/leather-armor, system: { carry: equipped } }

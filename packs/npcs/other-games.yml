folder: Other games
defaults:
  type: npc
entries:
  road-bandit:
    name: Road Bandit (UESRPG)
    icon: cloak-dagger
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
      handaxe: { from: equipment/handaxe, system: { carry: equipped } }
      leather-armor: { from: equipment/leather-armor, system: { carry: equipped } }
  toll-guard:
    name: Toll Guard (Altered Realms)
    icon: crested-helmet
    system:
      ruleset: alteredRealms
      attributes:
        strength: { score: 14 }
        constitution: { score: 12 }
        dexterity: { score: 10 }
        intellect: { score: 9 }
        wisdom: { score: 11 }
        charisma: { score: 8 }
      skills:
        athletics: { rank: 1 }
        perception: { rank: 1 }
      overrides: { health: 14 }
      biography: "<p>Bored, thorough and paid by the arrest.</p><p><em>This sample is ours, not official, and so are the figures of its gear.</em></p>"
    items:
      spear: { from: equipment/spear, system: { carry: equipped } }
  gate-warden:
    name: Gate Warden (Three Ranks)
    icon: crested-helmet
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
      halberd: { from: equipment/halberd, system: { carry: equipped } }
  marsh-raider:
    name: Marsh Raider (Unbound Tales)
    icon: cloak-dagger
    system:
      ruleset: unboundTales
      attributes:
        agility: { score: 2 }
        body: { score: 1 }
        charisma: { score: 0 }
        dexterity: { score: 2 }
        education: { score: -1 }
        foresight: { score: 1 }
      skills:
        blades: { rank: 1 }
        stealth: { rank: 1 }
      trained: { agilityDefence: true, dexterityDefence: true }
      overrides: { health: 20, recoveries: 1 }
      biography: "<p>Strikes from the reeds and is gone.</p><p><em>This sample is ours, not official, and so are the figures of its gear.</em></p>"
    items:
      shortsword: { from: equipment/shortsword, system: { carry: equipped } }

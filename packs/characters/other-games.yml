folder: Other games
defaults:
  type: character
  prototypeToken: { disposition: 1, sight: { enabled: true } }
entries:
  sera-voln:
    name: Sera Voln (UESRPG)
    icon: hooded-figure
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
      shortsword: { from: equipment/shortsword, system: { carry: equipped } }
      leather-armor: { from: equipment/leather-armor, system: { carry: equipped } }
      backpack: { from: equipment/backpack, system: { carry: equipped } }
  ivo-marsh:
    name: Ivo Marsh (Altered Realms)
    icon: bowman
    system:
      ruleset: alteredRealms
      attributes:
        strength: { score: 14 }
        constitution: { score: 14 }
        dexterity: { score: 16 }
        intellect: { score: 14 }
        wisdom: { score: 14 }
        charisma: { score: 13 }
      skills:
        athletics: { rank: 1 }
        stealth: { rank: 1 }
        perception: { rank: 1 }
      overrides: { health: 16 }
      biography: "<p>A surveyor whose maps keep going out of date overnight.</p><p><em>This sample is ours, not official, and so are the figures of its gear.</em></p>"
    items:
      shortsword: { from: equipment/shortsword, system: { carry: equipped } }
      backpack: { from: equipment/backpack, system: { carry: equipped } }
  oda-brightwater:
    name: Oda Brightwater (Three Ranks)
    icon: swordwoman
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
      spear: { from: equipment/spear, system: { carry: equipped } }
      backpack: { from: equipment/backpack, system: { carry: equipped } }
  bram-tallow:
    name: Bram Tallow (Unbound Tales)
    icon: barbarian
    system:
      ruleset: unboundTales
      attributes:
        agility: { score: 1 }
        body: { score: 3 }
        charisma: { score: 0 }
        dexterity: { score: 2 }
        education: { score: -1 }
        foresight: { score: 1 }
      skills:
        athletics: { rank: 1 }
        unbalancedWeapons: { rank: 1 }
        intimidation: { rank: 1 }
        survival: { rank: 1 }
      trained: { bodyDefence: true, foresightDefence: true }
      biography: "<p>A candlemaker who took up the axe when the lights went out.</p><p><em>This sample is ours, not official, and so are the figures of its gear.</em></p>"
    items:
      battleaxe: { from: equipment/battleaxe, system: { carry: equipped } }
      backpack: { from: equipment/backpack, system: { carry: equipped } }

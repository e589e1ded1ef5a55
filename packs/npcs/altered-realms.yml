folder: Altered Realms
game: alteredRealms
defaults:
  type: npc
entries:
  toll-guard:
    name: Toll Guard
    icon: crested-helmet
    prototypeToken: { bar2: { attribute: null } }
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
      spear: { from: altered-realms/spear, system: { carry: equipped } }

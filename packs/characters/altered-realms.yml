folder: Altered Realms
game: alteredRealms
defaults:
  type: character
entries:
  ivo-marsh:
    name: Ivo Marsh
    icon: bowman
    prototypeToken: { bar2: { attribute: null } }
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
      shortsword: { from: altered-realms/shortsword, system: { carry: equipped } }
      backpack: { from: altered-realms/backpack, system: { carry: equipped } }

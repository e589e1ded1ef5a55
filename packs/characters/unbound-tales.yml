folder: Unbound Tales
game: unboundTales
defaults:
  type: character
entries:
  bram-tallow:
    name: Bram Tallow
    icon: barbarian
    prototypeToken: { bar2: { attribute: pools.recoveries } }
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
      battleaxe: { from: unbound-tales/battleaxe, system: { carry: equipped } }
      backpack: { from: unbound-tales/backpack, system: { carry: equipped } }

folder: Unbound Tales
game: unboundTales
defaults:
  type: npc
entries:
  marsh-raider:
    name: Marsh Raider
    icon: cloak-dagger
    prototypeToken: { bar2: { attribute: pools.recoveries } }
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
      shortsword: { from: unbound-tales/shortsword, system: { carry: equipped } }

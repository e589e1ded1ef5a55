folder: Power Rank V
game: realmspire
defaults: { type: npc, system: { ruleset: realmspire, powerRank: 5 } }
entries:
  dread-knight:
    name: Dread Knight
    icon: black-knight-helm
    system:
      attributes:
        strength: { score: 18 }
        endurance: { score: 18 }
        agility: { score: 11 }
        perception: { score: 12 }
        intellect: { score: 11 }
        willpower: { score: 16 }
        charisma: { score: 13 }
        luck: { score: 6 }
      skills:
        fightingStyle: { rank: 5 }
        command: { rank: 4 }
        intimidation: { rank: 4 }
        focus: { rank: 3 }
        athletics: { rank: 3 }
      biography: "<p>Bound by an oath whose keeper is long dead. Accepts any fair challenge.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      greatsword: { from: equipment/greatsword, system: { carry: equipped } }
      runic-plate: { from: equipment/runic-plate, system: { carry: equipped } }
      vanguard: { from: perks/vanguard }
      dreadful-presence: { from: traits/dreadful-presence }
  ash-wyvern:
    name: Ash Wyvern
    icon: wyvern
    system:
      attributes:
        strength: { score: 21 }
        endurance: { score: 22 }
        agility: { score: 13 }
        perception: { score: 14 }
        intellect: { score: 4 }
        willpower: { score: 12 }
        charisma: { score: 6 }
        luck: { score: 5 }
      skills:
        fightingStyle: { rank: 4 }
        athletics: { rank: 4 }
        observation: { rank: 4 }
        dodge: { rank: 2 }
      biography: "<p>Stoops out of the sun, and carries off the smallest of the party.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      bite:
        name: Bite
        type: weapon
        icon: fangs
        system: { damage: 2d8, bulk: 0, natural: true, carry: equipped, starter: true }
      sting:
        name: Sting
        type: weapon
        icon: scorpion-tail
        system: { damage: 1d12, damageType: poison, bulk: 0, natural: true, carry: equipped, starter: true }
      ash-breath: { from: traits/ash-breath }
      numbing-venom: { from: traits/numbing-venom }
      great-wings: { from: traits/great-wings }
      thick-hide: { from: traits/thick-hide }

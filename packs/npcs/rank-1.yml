folder: Power Rank I
game: realmspire
defaults: { type: npc, system: { ruleset: realmspire, powerRank: 1 } }
entries:
  villager:
    name: Villager
    icon: farmer
    system:
      attributes:
        strength: { score: 8 }
        endurance: { score: 8 }
        agility: { score: 8 }
        perception: { score: 8 }
        intellect: { score: 8 }
        willpower: { score: 8 }
        charisma: { score: 8 }
        luck: { score: 6 }
      skills:
        nature: { rank: 1 }
        persuasion: { rank: 1 }
      biography: "<p>Knows every path and every quarrel for a day's walk around. Runs from a fight.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      club: { from: equipment/club, system: { carry: equipped } }
      rations: { from: equipment/rations }
  bandit:
    name: Bandit
    icon: bandit
    system:
      attributes:
        strength: { score: 10 }
        endurance: { score: 8 }
        agility: { score: 11 }
        perception: { score: 9 }
        intellect: { score: 7 }
        willpower: { score: 7 }
        charisma: { score: 8 }
        luck: { score: 6 }
      skills:
        fightingStyle: { rank: 1 }
        stealth: { rank: 1 }
        intimidation: { rank: 1 }
      biography: "<p>Wants your purse, not your life, and gives up once Bloodied.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      shortsword: { from: equipment/shortsword, system: { carry: equipped } }
      sling: { from: equipment/sling, system: { carry: equipped } }
      sling-bullet: { from: equipment/sling-bullet }
      gambeson: { from: equipment/gambeson, system: { carry: equipped } }
  town-guard:
    name: Town Guard
    icon: guards
    system:
      attributes:
        strength: { score: 11 }
        endurance: { score: 10 }
        agility: { score: 9 }
        perception: { score: 10 }
        intellect: { score: 8 }
        willpower: { score: 9 }
        charisma: { score: 8 }
        luck: { score: 5 }
      skills:
        fightingStyle: { rank: 1 }
        observation: { rank: 1 }
        athletics: { rank: 1 }
      biography: "<p>Shouts for two more before doing anything brave.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      spear: { from: equipment/spear, system: { carry: equipped } }
      leather-armor: { from: equipment/leather-armor, system: { carry: equipped } }
      lantern: { from: equipment/lantern }
  goblin-sneak:
    name: Goblin Sneak
    icon: goblin-head
    system:
      attributes:
        strength: { score: 7 }
        endurance: { score: 6 }
        agility: { score: 13 }
        perception: { score: 11 }
        intellect: { score: 8 }
        willpower: { score: 6 }
        charisma: { score: 5 }
        luck: { score: 7 }
      skills:
        fightingStyle: { rank: 1 }
        dodge: { rank: 1 }
        stealth: { rank: 1 }
        sleightOfHand: { rank: 1 }
      biography: "<p>Strikes from hiding, then scatters caltrops behind it.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      dagger: { from: equipment/dagger, system: { carry: equipped } }
      throwing-knife: { from: equipment/throwing-knife, system: { carry: equipped, quantity: 3 } }
      caltrops: { from: equipment/caltrops }
      ambusher: { from: traits/ambusher }
  wolf:
    name: Wolf
    icon: wolf-head
    system:
      attributes:
        strength: { score: 10 }
        endurance: { score: 8 }
        agility: { score: 12 }
        perception: { score: 13 }
        intellect: { score: 2 }
        willpower: { score: 7 }
        charisma: { score: 4 }
        luck: { score: 4 }
      skills:
        fightingStyle: { rank: 1 }
        dodge: { rank: 1 }
        observation: { rank: 1 }
        survival: { rank: 1 }
      biography: "<p>The pack circles, and goes for whoever stands apart.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      bite:
        name: Bite
        type: weapon
        icon: fangs
        system: { damage: 1d6, bulk: 0, natural: true, carry: equipped, starter: true }
      keen-senses: { from: traits/keen-senses }
      pack-hunter: { from: traits/pack-hunter }
      takedown: { from: traits/takedown }

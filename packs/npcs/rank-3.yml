folder: Power Rank III
game: realmspire
defaults: { type: npc, system: { ruleset: realmspire, powerRank: 3 } }
entries:
  mercenary-captain:
    name: Mercenary Captain
    icon: crested-helmet
    system:
      attributes:
        strength: { score: 13 }
        endurance: { score: 12 }
        agility: { score: 10 }
        perception: { score: 10 }
        intellect: { score: 10 }
        willpower: { score: 12 }
        charisma: { score: 13 }
        luck: { score: 7 }
      skills:
        fightingStyle: { rank: 3 }
        command: { rank: 3 }
        observation: { rank: 2 }
        persuasion: { rank: 2 }
      biography: "<p>Fights exactly as hard as the contract says, and listens to offers.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      longsword: { from: equipment/longsword, system: { carry: equipped } }
      round-shield: { from: equipment/round-shield, system: { carry: equipped } }
      scale-armor: { from: equipment/scale-armor, system: { carry: equipped } }
      healing-potion: { from: equipment/healing-potion }
      vanguard: { from: perks/vanguard }
      rallying-cry: { from: traits/rallying-cry }
  cave-bear:
    name: Cave Bear
    icon: bear-head
    system:
      attributes:
        strength: { score: 17 }
        endurance: { score: 16 }
        agility: { score: 9 }
        perception: { score: 11 }
        intellect: { score: 2 }
        willpower: { score: 9 }
        charisma: { score: 4 }
        luck: { score: 4 }
      skills:
        fightingStyle: { rank: 3 }
        athletics: { rank: 3 }
        observation: { rank: 2 }
      biography: "<p>Rears and roars once as a warning. There is no second.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      claws:
        name: Claws
        type: weapon
        icon: claw-slashes
        system: { damage: 2d6, bulk: 0, natural: true, carry: equipped, starter: true }
      thick-hide: { from: traits/thick-hide }
      dreadful-presence: { from: traits/dreadful-presence }
      last-fury: { from: traits/last-fury }
  assassin:
    name: Assassin
    icon: hooded-assassin
    system:
      attributes:
        strength: { score: 10 }
        endurance: { score: 10 }
        agility: { score: 15 }
        perception: { score: 13 }
        intellect: { score: 11 }
        willpower: { score: 10 }
        charisma: { score: 9 }
        luck: { score: 8 }
      skills:
        fightingStyle: { rank: 3 }
        stealth: { rank: 3 }
        dodge: { rank: 3 }
        deception: { rank: 2 }
        observation: { rank: 2 }
      biography: "<p>Takes one careful shot, and has already planned the way out.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      shortsword: { from: equipment/shortsword, system: { carry: equipped } }
      crossbow: { from: equipment/crossbow, system: { carry: equipped } }
      bolt: { from: equipment/bolt, system: { quantity: 10 } }
      leather-armor: { from: equipment/leather-armor, system: { carry: equipped } }
      lockpick: { from: equipment/lockpick, system: { quantity: 3 } }
      aimed-shot: { from: perks/aimed-shot }
      ambusher: { from: traits/ambusher }

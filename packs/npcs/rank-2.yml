folder: Power Rank II
game: realmspire
defaults: { type: npc, system: { ruleset: realmspire, powerRank: 2 } }
entries:
  ork-raider:
    name: Ork Raider
    icon: orc-head
    system:
      attributes:
        strength: { score: 14 }
        endurance: { score: 12 }
        agility: { score: 9 }
        perception: { score: 8 }
        intellect: { score: 6 }
        willpower: { score: 9 }
        charisma: { score: 5 }
        luck: { score: 4 }
      skills:
        fightingStyle: { rank: 2 }
        athletics: { rank: 1 }
        intimidation: { rank: 1 }
      biography: "<p>Comes at dusk, fires the roofs, and takes what is carried out.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      longsword: { from: equipment/longsword, system: { carry: equipped } }
      torch: { from: equipment/torch, system: { quantity: 3 } }
      last-fury: { from: traits/last-fury }
  poacher:
    name: Poacher
    icon: bowman
    system:
      attributes:
        strength: { score: 9 }
        endurance: { score: 9 }
        agility: { score: 13 }
        perception: { score: 13 }
        intellect: { score: 8 }
        willpower: { score: 8 }
        charisma: { score: 7 }
        luck: { score: 6 }
      skills:
        fightingStyle: { rank: 2 }
        stealth: { rank: 2 }
        survival: { rank: 2 }
        dodge: { rank: 1 }
      biography: "<p>Never fights on ground that has not been trapped first.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      shortbow: { from: equipment/shortbow, system: { carry: equipped } }
      arrow: { from: equipment/arrow }
      dagger: { from: equipment/dagger, system: { carry: equipped } }
      leather-armor: { from: equipment/leather-armor, system: { carry: equipped } }
      hunting-trap: { from: equipment/hunting-trap }
  hedge-witch:
    name: Hedge Witch
    icon: witch-face
    system:
      attributes:
        strength: { score: 6 }
        endurance: { score: 8 }
        agility: { score: 9 }
        perception: { score: 11 }
        intellect: { score: 13 }
        willpower: { score: 13 }
        charisma: { score: 10 }
        luck: { score: 8 }
      skills:
        focus: { rank: 2 }
        nature: { rank: 2 }
        deception: { rank: 1 }
        dodge: { rank: 1 }
      biography: "<p>Heals for a favour, and remembers each one owed.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      quarterstaff: { from: equipment/quarterstaff, system: { carry: equipped } }
      healing-potion: { from: equipment/healing-potion }
      rime-needle: { from: spells/rime-needle }
      knit-flesh: { from: spells/knit-flesh }
      grasping-roots: { from: spells/grasping-roots }
  restless-skeleton:
    name: Restless Skeleton
    icon: skeleton
    system:
      attributes:
        strength: { score: 11 }
        endurance: { score: 10 }
        agility: { score: 11 }
        perception: { score: 8 }
        intellect: { score: 3 }
        willpower: { score: 12 }
        charisma: { score: 1 }
        luck: { score: 2 }
      skills:
        fightingStyle: { rank: 2 }
        dodge: { rank: 1 }
      biography: "<p>Still holds the post that it died at. It does not pursue.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      sabre: { from: equipment/sabre, system: { carry: equipped } }
      buckler: { from: equipment/buckler, system: { carry: equipped } }
      gambeson: { from: equipment/gambeson, system: { carry: equipped } }
      bare-bones: { from: traits/bare-bones }

folder: Power Rank IV
game: realmspire
defaults: { type: npc, system: { ruleset: realmspire, powerRank: 4 } }
entries:
  bridge-troll:
    name: Bridge Troll
    icon: troll
    system:
      attributes:
        strength: { score: 19 }
        endurance: { score: 20 }
        agility: { score: 8 }
        perception: { score: 8 }
        intellect: { score: 5 }
        willpower: { score: 10 }
        charisma: { score: 4 }
        luck: { score: 4 }
      skills:
        fightingStyle: { rank: 3 }
        athletics: { rank: 4 }
        intimidation: { rank: 3 }
      biography: "<p>Takes its toll in goats. It is slow to see through a riddle.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      maul: { from: equipment/maul, system: { carry: equipped } }
      sack: { from: equipment/sack }
      hard-to-look-at: { from: perks/hard-to-look-at }
      troll-blood: { from: traits/troll-blood }
  storm-sorcerer:
    name: Storm Sorcerer
    icon: wizard-face
    system:
      attributes:
        strength: { score: 7 }
        endurance: { score: 11 }
        agility: { score: 11 }
        perception: { score: 11 }
        intellect: { score: 17 }
        willpower: { score: 16 }
        charisma: { score: 12 }
        luck: { score: 8 }
      skills:
        focus: { rank: 4 }
        investigation: { rank: 3 }
        dodge: { rank: 3 }
        fightingStyle: { rank: 1 }
      biography: "<p>Opens with lightning, and bargains when the Mana runs low.</p><p><em>This NPC is ours, not official.</em></p>"
    items:
      quarterstaff: { from: equipment/quarterstaff, system: { carry: equipped } }
      warded-coat: { from: equipment/warded-coat, system: { carry: equipped } }
      spelltome: { from: equipment/spelltome }
      ember-dart: { from: spells/ember-dart }
      thunder-lance: { from: spells/thunder-lance }
      creeping-dread: { from: spells/creeping-dread }
      flicker-shield: { from: spells/flicker-shield }
      stormborn: { from: traits/stormborn }

# Our figures, for characters with about 20 Health Points and no bonus to damage.
entries:
  dagger: { from: equipment/dagger, system: { damage: 1d4 } }
  club: { from: equipment/club, system: { damage: 1d6 } }
  quarterstaff: { from: equipment/quarterstaff, system: { damage: 1d4, twoHandedDamage: 1d6 } }
  handaxe: { from: equipment/handaxe, system: { damage: 1d6 } }
  shortsword: { from: equipment/shortsword, system: { damage: 1d6 } }
  spear: { from: equipment/spear, system: { damage: 1d6, twoHandedDamage: 1d8 } }
  longsword: { from: equipment/longsword, system: { damage: 1d8, twoHandedDamage: 1d10 } }
  battleaxe: { from: equipment/battleaxe, system: { damage: 1d8, twoHandedDamage: 1d10 } }
  halberd: { from: equipment/halberd, system: { damage: 1d10 } }
  greatsword: { from: equipment/greatsword, system: { damage: 1d12 } }
  shortbow: { from: equipment/shortbow, system: { damage: 1d6 } }
  gambeson: { from: equipment/gambeson, system: { rating: 1 } }
  leather-armor: { from: equipment/leather-armor, system: { rating: 2 } }
  chain-shirt: { from: equipment/chain-shirt, system: { rating: 3 } }
  plate-armor: { from: equipment/plate-armor, system: { rating: 5 } }
  arrow: { from: equipment/arrow }
  backpack: { from: equipment/backpack }
  bedroll: { from: equipment/bedroll }
  lantern: { from: equipment/lantern }
  rations: { from: equipment/rations }
  rope: { from: equipment/rope }
  torch: { from: equipment/torch }
  waterskin: { from: equipment/waterskin }
  healing-potion:
    from: equipment/healing-potion
    system:
      abilities:
        - id: use
          usesUpItem: true
          targets: one
          outcomes: [{ kind: heal, amount: 2d4 + 2 }]
  first-aid-kit:
    from: equipment/first-aid-kit
    system:
      description: <p>Bandages, needle and salve, enough for one patient.</p>
      abilities:
        - id: use
          usesUpItem: true
          targets: one
          test: { skill: survival }
          outcomes: [{ kind: heal, amount: 1d4 }]
  lockpick:
    from: equipment/lockpick
    system:
      abilities:
        - id: use
          test: { skill: subterfuge }
  caltrops:
    from: equipment/caltrops
    system:
      description: <p>Iron thorns that always land point up.</p>
      abilities:
        - id: use
          usesUpItem: true
          targets: several
          resist: { skill: acrobatics }
          outcomes: [{ kind: damage, amount: 1d4, ignoreArmor: true }]
  tough-hide:
    name: Tough Hide
    type: armor
    icon: animal-hide
    system:
      description: "<p>A beast's own fur and gristle.</p>"
      starter: true
      natural: true
      bulk: 0
      rating: 2
  rabbits-foot:
    name: Rabbit's Foot
    type: gear
    icon: rabbit
    system:
      description: "<p>It did the rabbit no good, but it turns aside one disaster.</p><p><em>This sample is ours, not official.</em></p>"
      starter: true
      bulk: 0
      price: 100
      abilities:
        - id: charm
          when: afterTest
          carried: true
          usesUpItem: true
          outcomes: [{ kind: pardon }]

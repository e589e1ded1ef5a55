# Our figures, for characters with about 45 Stamina and no bonus to damage.
entries:
  dagger: { from: equipment/dagger, system: { damage: 1d8 } }
  club: { from: equipment/club, system: { damage: 1d10 } }
  quarterstaff: { from: equipment/quarterstaff, system: { damage: 1d8, twoHandedDamage: 1d10 } }
  handaxe: { from: equipment/handaxe, system: { damage: 1d10 } }
  shortsword: { from: equipment/shortsword, system: { damage: 2d6 } }
  spear: { from: equipment/spear, system: { damage: 1d10, twoHandedDamage: 2d6 } }
  longsword: { from: equipment/longsword, system: { damage: 2d6, twoHandedDamage: 2d8 } }
  battleaxe: { from: equipment/battleaxe, system: { damage: 2d6, twoHandedDamage: 2d8 } }
  halberd: { from: equipment/halberd, system: { damage: 2d8 } }
  greatsword: { from: equipment/greatsword, system: { damage: 2d10 } }
  shortbow: { from: equipment/shortbow, system: { damage: 2d6 } }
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
          outcomes: [{ kind: heal, amount: 3d6 + 3 }]
  first-aid-kit:
    from: equipment/first-aid-kit
    system:
      description: <p>Bandages, needle and salve, enough for one patient.</p>
      abilities:
        - id: use
          usesUpItem: true
          targets: one
          test: { skill: medicine }
          outcomes: [{ kind: condition, condition: stable }]
  lockpick:
    from: equipment/lockpick
    system:
      abilities:
        - id: use
          test: { skill: sleightOfHand }
  caltrops:
    from: equipment/caltrops
    system:
      description: <p>Iron thorns that always land point up.</p>
      abilities:
        - id: use
          usesUpItem: true
          targets: several
          resist: { skill: acrobatics }
          outcomes: [{ kind: damage, amount: 1d6, ignoreArmor: true }]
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

# Our figures, for characters with about 20 Health and no bonus to damage.
entries:
  dagger: { from: equipment/dagger, system: { damage: 1d4 } }
  club: { from: equipment/club, system: { damage: 1d6 } }
  quarterstaff: { from: equipment/quarterstaff, system: { damage: 1d4, twoHandedDamage: 1d6 } }
  handaxe: { from: equipment/handaxe, system: { damage: 1d6 } }
  shortsword: { from: equipment/shortsword, system: { damage: 1d8 } }
  spear: { from: equipment/spear, system: { damage: 1d6, twoHandedDamage: 1d8 } }
  longsword: { from: equipment/longsword, system: { damage: 1d8, twoHandedDamage: 1d10 } }
  battleaxe: { from: equipment/battleaxe, system: { damage: 1d8, twoHandedDamage: 1d10 } }
  halberd: { from: equipment/halberd, system: { damage: 1d10 } }
  greatsword: { from: equipment/greatsword, system: { damage: 2d6 } }
  shortbow: { from: equipment/shortbow, system: { damage: 1d8 } }
  leather-armor: { from: equipment/leather-armor, system: { rating: 1 } }
  chain-shirt: { from: equipment/chain-shirt, system: { rating: 2 } }
  plate-armor: { from: equipment/plate-armor, system: { rating: 4 } }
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
          test: { skill: knowledge }
          outcomes: [{ kind: heal, amount: 1d4 }]
  lockpick:
    from: equipment/lockpick
    system:
      abilities:
        - id: use
          test: { skill: dexterity }
  caltrops:
    from: equipment/caltrops
    system:
      description: <p>Iron thorns that always land point up.</p>
      abilities:
        - id: use
          usesUpItem: true
          targets: several
          resist: { skill: reflexes }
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
      rating: 1

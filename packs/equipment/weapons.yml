folder: Weapons
defaults: { type: weapon, system: { starter: true } }
entries:
  longsword:
    name: Longsword
    icon: broadsword
    system: { bulk: 2, price: 30, damage: 1d8, twoHandedDamage: 2d6, hands: versatile }

folder: Armor and Shields
defaults: { type: armor, system: { starter: true } }
entries:
  gambeson:
    name: Gambeson
    icon: armor-vest
    system:
      description: <p>A coat of quilted linen, warm in winter and stifling in summer.</p>
      bulk: 2
      price: 10
      kind: light
      rating: 1
  leather-armor:
    name: Leather Armor
    icon: leather-armor
    system:
      description: <p>Hide boiled hard and shaped to the chest and shoulders.</p>
      bulk: 3
      price: 25
      kind: light
      rating: 2
  chain-shirt:
    name: Chain Shirt
    icon: mail-shirt
    system:
      description: <p>Riveted rings from neck to hip, thin enough to go under a cloak.</p>
      bulk: 4
      price: 60
      kind: light
      rating: 3
  warded-coat:
    name: Warded Coat
    icon: cape-armor
    system:
      description: <p>Silver sigils are stitched through its lining. Half its Armor Rating counts against magic.</p>
      bulk: 3
      price: 250
      kind: light
      rating: 2
      wards: true
  scale-armor:
    name: Scale Armor
    icon: scale-mail
    system:
      description: <p>Rows of overlapping metal leaves, laced to a leather coat.</p>
      bulk: 6
      price: 90
      kind: heavy
      rating: 4
  mail-hauberk:
    name: Mail Hauberk
    icon: chain-mail
    system:
      description: <p>Mail to the wrists and knees, worn over thick padding.</p>
      bulk: 7
      price: 150
      kind: heavy
      rating: 5
  plate-armor:
    name: Plate Armor
    icon: breastplate
    system:
      description: <p>A full harness of jointed steel, fitted to one wearer.</p>
      bulk: 9
      price: 400
      kind: heavy
      rating: 6
  runic-plate:
    name: Runic Plate
    icon: chest-armor
    system:
      description: <p>Runes were hammered into each plate while it glowed. Half its Armor Rating counts against magic.</p>
      bulk: 9
      price: 1200
      kind: heavy
      rating: 6
      wards: true
  buckler:
    name: Buckler
    icon: attached-shield
    system:
      description: <p>A steel disc little wider than the fist that holds it.</p>
      bulk: 1
      price: 6
      kind: shield
      rating: 3
  round-shield:
    name: Round Shield
    icon: round-shield
    system:
      description: <p>Limewood boards with an iron boss and a rawhide rim.</p>
      bulk: 2
      price: 12
      kind: shield
      rating: 5
  tower-shield:
    name: Tower Shield
    icon: roman-shield
    system:
      description: <p>A curved wall of wood that covers its bearer from shin to chin.</p>
      bulk: 5
      price: 35
      kind: shield
      rating: 8

folder: Containers
defaults: { type: container, system: { starter: true } }
entries:
  backpack:
    name: Backpack
    icon: backpack
    system:
      description: <p>A framed canvas pack. It has no Bulk of its own while worn, though what is in it always counts.</p>
      bulk: 4
      price: 4
      capacity: 20
      weightlessWorn: true
  belt-pouch:
    name: Belt Pouch
    icon: pouch-with-beads
    system:
      description: <p>A drawstring purse for small things that must stay within reach.</p>
      bulk: 0.1
      price: 1
      capacity: 1
  chest:
    name: Chest
    icon: chest
    system:
      description: <p>An oak box with iron bands and a hasp for a lock.</p>
      bulk: 8
      price: 10
      capacity: 40
  quiver:
    name: Quiver
    icon: quiver
    system:
      description: <p>A stiff leather tube that keeps arrows or bolts dry and to hand.</p>
      bulk: 0.25
      price: 2
      capacity: 2
  sack:
    name: Sack
    icon: swap-bag
    system:
      description: <p>Plain burlap, carried out empty in the hope of coming home full.</p>
      bulk: 0.25
      price: 1
      capacity: 10
  satchel:
    name: Satchel
    icon: knapsack
    system:
      description: <p>A flapped shoulder bag, the right size for books and bottles.</p>
      bulk: 0.5
      price: 3
      capacity: 5

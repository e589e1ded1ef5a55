folder: Gear
defaults: { type: gear, system: { starter: true } }
entries:
  arrow:
    name: Arrow
    icon: broadhead-arrow
    system:
      description: <p>A goose-fletched shaft for a shortbow or a longbow.</p>
      bulk: 0.05
      price: 1
      quantity: 20
      abilities: [{ id: use, usesUpItem: true, targets: one }]
  bolt:
    name: Bolt
    icon: arrow-cluster
    system:
      description: <p>A stubby, square-headed dart for a crossbow.</p>
      bulk: 0.05
      price: 1
      quantity: 20
      abilities: [{ id: use, usesUpItem: true, targets: one }]
  sling-bullet:
    name: Sling Bullet
    icon: stone-pile
    system:
      description: <p>A river stone, picked for being smooth and about the size of an egg.</p>
      bulk: 0.02
      quantity: 20
      abilities: [{ id: use, usesUpItem: true, targets: one }]
  bedroll:
    name: Bedroll
    icon: sleeping-bag
    system:
      description: <p>Wool blankets rolled in oilcloth to keep out the ground's damp.</p>
      bulk: 1
      price: 2
  caltrops:
    name: Caltrops
    icon: caltrops
    system:
      description: <p>Iron thorns that always land point up. Whoever crosses them passes an Acrobatics test or takes 1d4 damage, which armor does not lower.</p>
      bulk: 0.5
      price: 2
      abilities:
        - id: use
          usesUpItem: true
          targets: several
          resist: { skill: acrobatics }
          outcomes: [{ kind: damage, amount: 1d4, ignoreArmor: true }]
  chain:
    name: Chain
    icon: crossed-chains
    system:
      description: <p>A few metres of forged links. Snapping them takes an Athletics test with a penalty of 10.</p>
      bulk: 2
      price: 8
      abilities:
        - id: use
          targets: several
          resist: { skill: athletics, modifier: "-10" }
          outcomes: [{ kind: reminder, text: whoever passes snaps the chain }]
  crowbar:
    name: Crowbar
    icon: crowbar
    system:
      description: <p>An iron lever for stubborn lids and doors. With it, a failed Athletics test to force something may be rolled again.</p>
      bulk: 1
      price: 3
      abilities:
        - id: force
          when: afterTest
          carried: true
          tags: { all: [test.athletics] }
          provided: you are forcing something
          outcomes: [{ kind: reroll }]
  first-aid-kit:
    name: First Aid Kit
    icon: first-aid-kit
    system:
      description: <p>Bandages, needle and salve. Pass a Survival test to stabilise someone who is dying; fail, and the supplies are wasted.</p>
      bulk: 0.5
      price: 5
      abilities:
        - id: use
          usesUpItem: true
          targets: one
          test: { skill: survival }
          outcomes: [{ kind: endCondition, conditions: [dying] }]
  grappling-hook:
    name: Grappling Hook
    icon: grapple
    system:
      description: <p>Iron claws with an eye for a rope, to throw over a wall or a rail.</p>
      bulk: 1
      price: 4
  healing-potion:
    name: Healing Potion
    icon: health-potion
    system:
      description: <p>One bitter red mouthful that closes cuts as it goes down.</p>
      bulk: 0.25
      price: 25
      abilities:
        - id: use
          usesUpItem: true
          targets: one
          outcomes: [{ kind: heal, amount: 2d4 + 2 }]
  hunting-trap:
    name: Hunting Trap
    icon: wolf-trap
    system:
      description: <p>Sprung jaws around a foot plate. Whoever treads on it passes a Dodge test with a penalty of 5 or takes 2d4 damage, which armor does not lower.</p>
      bulk: 2
      price: 6
      abilities:
        - id: use
          targets: several
          resist: { skill: dodge, modifier: "-5" }
          outcomes: [{ kind: damage, amount: 2d4, ignoreArmor: true }]
  lantern:
    name: Lantern
    icon: old-lantern
    system:
      description: <p>A flame behind horn panes that burns for 12 hours. Its light is bright for 5 m and dim for 5 m more.</p>
      bulk: 1
      price: 6
      abilities:
        - id: light
          outcomes: [{ kind: light, bright: "5", dim: "5", duration: "12", unit: hours, ofItem: true, fuel: Oil Flask }]
  lock:
    name: Lock
    icon: padlock
    system:
      description: <p>An iron padlock and its key. Picking it takes a Sleight of Hand test with 5 Successes.</p>
      bulk: 0.25
      price: 10
      abilities:
        - id: use
          test: { skill: sleightOfHand }
          outcomes: [{ kind: reminder, text: the lock opens only with 5 Successes }]
  lockpick:
    name: Lockpick
    icon: lockpicks
    system:
      description: <p>A bent sliver of spring steel, for locks whose keys are elsewhere.</p>
      bulk: 0.01
      price: 1
      abilities:
        - id: use
          test: { skill: sleightOfHand }
  lute:
    name: Lute
    icon: banjo
    system:
      description: <p>A round-backed instrument that can earn a supper in most inns.</p>
      bulk: 1
      price: 25
      abilities:
        - id: use
          test: { skill: performance }
  oil-flask:
    name: Oil Flask
    icon: round-bottom-flask
    system:
      description: <p>A stoppered flask of lamp oil, enough to fill a lantern.</p>
      bulk: 0.25
      price: 1
      abilities: [{ id: use, usesUpItem: true, targets: one }]
  rations:
    name: Rations
    icon: sliced-bread
    system:
      description: <p>Hard bread, cheese and dried meat for one day on the road.</p>
      bulk: 0.25
      price: 1
      abilities: [{ id: use, usesUpItem: true, targets: one }]
  rope:
    name: Rope
    icon: rope-coil
    system:
      description: <p>Fifteen metres of hemp that will bear a climber and a pack.</p>
      bulk: 1
      price: 2
  shovel:
    name: Shovel
    icon: spade
    system:
      description: <p>An iron-edged blade for ditches, graves and buried chests.</p>
      bulk: 2
      price: 2
  soft-boots:
    name: Soft Boots
    icon: leather-boot
    system:
      description: <p>Felt soles hush every step. While worn, they give a bonus of 2 on Stealth tests.</p>
      bulk: 0.5
      price: 15
    effects:
      quiet-step:
        name: Soft Boots
        icon: leather-boot
        changes: [{ key: realmspire.test.stealth, mode: 0, value: "2" }]
  spelltome:
    name: Spelltome
    icon: spell-book
    system:
      description: <p>A clasped book of formulae. Whoever carries it is not limited to the spells that they can memorise.</p>
      starter: false
      bulk: 1
      price: 100
      spelltome: true
  tent:
    name: Tent
    icon: camping-tent
    system:
      description: <p>Waxed canvas, poles and pegs. It sleeps two who get along.</p>
      bulk: 3
      price: 8
  tinderbox:
    name: Tinderbox
    icon: flint-spark
    system:
      description: <p>Flint, steel and charred cloth in a tin that keeps them dry.</p>
      bulk: 0.1
      price: 1
  torch:
    name: Torch
    icon: torch
    system:
      description: <p>A stick wrapped in pitch-soaked rag, good for about an hour of smoky light.</p>
      bulk: 0.25
      price: 1
      abilities:
        - id: use
          usesUpItem: true
          outcomes: [{ kind: light, bright: "4", dim: "4", duration: "1", unit: hours, ofItem: true }]
  waterskin:
    name: Waterskin
    icon: waterskin
    system:
      description: <p>A stitched hide that holds a day's water and flavours it slightly.</p>
      bulk: 0.5
      price: 1

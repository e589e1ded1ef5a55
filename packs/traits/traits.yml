defaults: { type: perk, system: { starter: true } }
entries:
  keen-senses:
    name: Keen Senses
    icon: sniffing-dog
    system:
      description: "<p>Little gets past its nose and ears. It has a bonus of 2 on Observation tests.</p><p><em>This trait is ours, not official.</em></p>"
    effects:
      keen-senses:
        name: Keen Senses
        icon: sniffing-dog
        changes:
          - { key: realmspire.test.observation, mode: 0, value: "2" }
  thick-hide:
    name: Thick Hide
    icon: animal-hide
    system:
      description: "<p>Its hide adds 2 to its Armor Rating.</p><p><em>This trait is ours, not official.</em></p>"
    effects:
      thick-hide:
        name: Thick Hide
        icon: animal-hide
        changes:
          - { key: system.adjust.armor, mode: 2, value: "2" }
  pack-hunter:
    name: Pack Hunter
    icon: wolf-howl
    system:
      description: "<p>One holds the prey's eye while another goes for its legs.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: pack
          when: beforeTest
          tags: { all: [strike, melee] }
          provided: an ally is next to the target
          outcomes: [{ kind: modifier, value: "2" }]
  takedown:
    name: Takedown
    icon: falling
    system:
      description: "<p>It drags its prey to the ground, and is worse once it has it there.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: trip
          when: onHit
          tags: { all: [melee, criticalWin] }
          outcomes: [{ kind: condition, condition: prone }]
        - id: savage
          name: Savage
          when: onHit
          tags: { all: [melee, other.prone] }
          outcomes: [{ kind: extraDamage, amount: 1d4 }]
  ambusher:
    name: Ambusher
    icon: backstab
    system:
      description: "<p>The blow that is not seen goes deepest.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: ambush
          when: onHit
          tags: { any: [self.concealed, self.invisible] }
          outcomes: [{ kind: extraDamage, amount: 1d6 }]
  last-fury:
    name: Last Fury
    icon: wolverine-claws
    system:
      description: "<p>The sight of its own blood only spurs it on.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: fury
          when: onHit
          tags: { all: [melee, self.bloodied] }
          outcomes: [{ kind: extraDamage, amount: 1d4 }]
  bare-bones:
    name: Bare Bones
    icon: ribcage
    system:
      description: "<p>It has no blood to poison and little mind to hurt. It is immune to poison, and takes half of psychic damage.</p><p><em>This trait is ours, not official.</em></p>"
    effects:
      bare-bones:
        name: Bare Bones
        icon: ribcage
        changes:
          - { key: realmspire.damageTaken.poison, mode: 0, value: "immune" }
          - { key: realmspire.damageTaken.psychic, mode: 0, value: "half" }
  rallying-cry:
    name: Rallying Cry
    icon: rally-the-troops
    system:
      description: "<p>Those who follow it find that they have a little more to give.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: rally
          action: action
          targets: several
          uses: { back: combat }
          outcomes: [{ kind: pool, pool: stamina, amount: "2" }]
  dreadful-presence:
    name: Dreadful Presence
    icon: terror
    system:
      description: "<p>A roar or a look, and the hands of everyone within 10 m begin to shake.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: dread
          action: action
          targets: several
          uses: { back: combat }
          resist: { skill: focus }
          outcomes: [{ kind: effect, key: realmspire.test.all, value: "-2", duration: "2" }]
  troll-blood:
    name: Troll Blood
    icon: regeneration
    system:
      description: "<p>Its wounds close as you watch, unless they burn. It takes double from fire.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: regrow
          when: turnStart
          tags: { none: [self.burning] }
          outcomes: [{ kind: heal, amount: "5" }]
    effects:
      troll-blood:
        name: Troll Blood
        icon: regeneration
        changes:
          - { key: realmspire.damageTaken.fire, mode: 0, value: "double" }
  stormborn:
    name: Stormborn
    icon: lightning-storm
    system:
      description: "<p>Lightning knows it for kin. It takes half of lightning damage.</p><p><em>This trait is ours, not official.</em></p>"
    effects:
      stormborn:
        name: Stormborn
        icon: lightning-storm
        changes:
          - { key: realmspire.damageTaken.lightning, mode: 0, value: "half" }
  ash-breath:
    name: Ash Breath
    icon: dragon-breath
    system:
      description: "<p>It coughs hot ash over everyone within 10 m in front of it. It takes half of fire damage.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: breath
          action: action
          targets: several
          uses: { back: recharge, rechargeOn: 5 }
          resist: { skill: dodge, half: true }
          outcomes: [{ kind: damage, amount: 4d6, type: fire }]
    effects:
      ash-breath:
        name: Ash Breath
        icon: dragon-breath
        changes:
          - { key: realmspire.damageTaken.fire, mode: 0, value: "half" }
  numbing-venom:
    name: Numbing Venom
    icon: poison-bottle
    system:
      description: "<p>Its poison turns legs to lead.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: venom
          when: onHit
          tags: { all: [damage.poison] }
          resist: { skill: endurance }
          outcomes: [{ kind: condition, condition: slowed, duration: "2" }]
  great-wings:
    name: Great Wings
    icon: bat-wing
    system:
      description: "<p>It flies twice as fast as it walks.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: fly
          provided: it has room to spread its wings
          outcomes: [{ kind: move, distance: 2 * speed }]
  needle-fangs:
    name: Needle Fangs
    icon: fangs
    system:
      description: "<p>Its teeth find the gaps in any armor.</p><p><em>This trait is ours, not official.</em></p>"
      x: 2
      abilities:
        - id: fangs
          when: onHit
          tags: { all: [melee] }
          outcomes: [{ kind: adjustHit, how: pierce, points: X }]
  rusting-touch:
    name: Rusting Touch
    icon: acid-blob
    system:
      description: "<p>Metal flakes away wherever it lands a blow.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: rust
          when: onHit
          outcomes: [{ kind: item, way: damage, which: suit }]
  leech:
    name: Leech
    icon: leeching-worm
    system:
      description: "<p>What it takes from its prey, it keeps.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: leech
          when: onHit
          outcomes: [{ kind: heal, to: self, amount: dealt / 2, free: true }]
  regeneration:
    name: Regeneration
    icon: regeneration
    system:
      description: "<p>It regains X Health at the start of each of its turns.</p><p><em>This trait is ours, not official.</em></p>"
      x: 2
      abilities:
        - id: regenerate
          when: turnStart
          outcomes: [{ kind: heal, amount: X, free: true }]
  resistance:
    name: Resistance
    icon: animal-hide
    system:
      description: "<p>It takes less of one type of damage. The type, and how much less, are set in its effect.</p><p><em>This trait is ours, not official.</em></p>"
      asksType: true
    effects:
      resistance:
        name: Resistance
        icon: animal-hide
        changes:
          - { key: realmspire.damageTaken.fire, mode: 0, value: "half" }
  weakness:
    name: Weakness
    icon: falling
    system:
      description: "<p>It takes more of one type of damage. The type, and how much more, are set in its effect.</p><p><em>This trait is ours, not official.</em></p>"
      asksType: true
    effects:
      weakness:
        name: Weakness
        icon: falling
        changes:
          - { key: realmspire.damageTaken.fire, mode: 0, value: "double" }
  immunity:
    name: Immunity
    icon: round-shield
    system:
      description: "<p>One type of damage, or one condition, cannot touch it. Which one is set in its effect.</p><p><em>This trait is ours, not official.</em></p>"
      asksType: true
    effects:
      immunity:
        name: Immunity
        icon: round-shield
        changes:
          - { key: realmspire.damageTaken.poison, mode: 0, value: "immune" }

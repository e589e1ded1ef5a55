folder: Enchanted Samples
defaults: { system: { starter: true } }
entries:
  ember-blade:
    name: Ember Blade
    type: weapon
    icon: fragmented-sword
    system:
      description: "<p>A longsword that has never quite cooled from the forge.</p><p><em>This sample is ours, not official.</em></p>"
      bulk: 2
      price: 600
      damage: 1d10
      twoHandedDamage: 1d12
      hands: versatile
      abilities:
        - id: flame
          when: onHit
          tags: { all: [item] }
          outcomes: [{ kind: extraDamage, amount: 1d6, type: fire }]
        - id: ignite
          when: onHit
          tags: { all: [item, criticalWin] }
          outcomes: [{ kind: condition, condition: burning }]
  serrated-knife:
    name: Serrated Knife
    type: weapon
    icon: bone-knife
    system:
      description: "<p>Its teeth leave a wound that is slow to close.</p><p><em>This sample is ours, not official.</em></p>"
      bulk: 0.5
      price: 60
      damage: 1d4
      abilities:
        - id: tear
          when: onHit
          tags: { all: [item] }
          outcomes: [{ kind: condition, condition: bleeding, amount: "min(dealt, 1)" }]
  hailstone-mace:
    name: Hailstone Mace
    type: weapon
    icon: spiked-mace
    system:
      description: "<p>Its head is a lump of ice that no summer has melted.</p><p><em>This sample is ours, not official.</em></p>"
      bulk: 2
      price: 300
      damage: 1d10
      damageType: cold
  adder-fang:
    name: Adder Fang
    type: weapon
    icon: dripping-knife
    system:
      description: "<p>A dagger whose groove is always wet.</p><p><em>This sample is ours, not official.</em></p>"
      bulk: 0.5
      price: 250
      damage: 1d4
      abilities:
        - id: venom
          when: onHit
          tags: { all: [item] }
          resist: { skill: endurance }
          outcomes: [{ kind: condition, condition: slowed, duration: "2" }]
  ox-draught:
    name: Ox Draught
    type: gear
    icon: potion-ball
    system:
      description: "<p>It tastes of hay, and for a while nothing seems heavy.</p><p><em>This sample is ours, not official.</em></p>"
      bulk: 0.25
      price: 60
      abilities:
        - id: use
          usesUpItem: true
          targets: one
          outcomes:
            - { kind: effect, key: system.attributes.strength.score, value: "4", duration: "10", unit: minutes }
  dusk-ring:
    name: Dusk Ring
    type: gear
    icon: ring
    system:
      description: "<p>While it is worn, shadows lean a little towards its wearer.</p><p><em>This sample is ours, not official.</em></p>"
      bulk: 0
      price: 400
      abilities:
        - id: shadow
          when: afterTest
          tags: { all: [test.stealth] }
          uses: { max: "3", back: rest.long }
          outcomes: [{ kind: reroll }]

defaults: { type: spell, system: { starter: true } }
entries:
  ember-dart:
    name: Ember Dart
    icon: fire-ray
    system:
      description: "<p>A coal-bright spark flies at one target within 20 m, who may Dodge it.</p><p><em>This sample spell is ours, not official.</em></p>"
      cost: 4
      use: { kind: damage, formula: 1d8, skill: focus, resist: dodge }
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 4 }]
          targets: several
          test: { skill: focus }
          resist: { skill: dodge }
          outcomes: [{ kind: damage, amount: 1d8, magic: true }]
  rime-needle:
    name: Rime Needle
    icon: ice-spear
    system:
      description: "<p>A sliver of ice flies at one target within 30 m, who may Dodge it.</p><p><em>This sample spell is ours, not official.</em></p>"
      cost: 4
      use: { kind: damage, formula: 1d6 + 1, skill: focus, resist: dodge }
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 4 }]
          targets: several
          test: { skill: focus }
          resist: { skill: dodge }
          outcomes: [{ kind: damage, amount: 1d6 + 1, magic: true }]
  thunder-lance:
    name: Thunder Lance
    icon: lightning-trio
    system:
      description: "<p>Lightning leaps from your hand to one target within 15 m, who may Dodge it. Everyone nearby hears.</p><p><em>This sample spell is ours, not official.</em></p>"
      cost: 10
      use: { kind: damage, formula: 3d6, skill: focus, resist: dodge }
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 10 }]
          targets: several
          test: { skill: focus }
          resist: { skill: dodge }
          outcomes: [{ kind: damage, amount: 3d6, magic: true }]
  creeping-dread:
    name: Creeping Dread
    icon: screaming
    system:
      description: "<p>One mind within 10 m fills with its worst memory. Focus resists it; armor does not.</p><p><em>This sample spell is ours, not official.</em></p>"
      cost: 7
      use: { kind: damage, formula: 2d4, skill: focus, resist: focus, ignoreArmor: true }
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 7 }]
          targets: several
          test: { skill: focus }
          resist: { skill: focus }
          outcomes: [{ kind: damage, amount: 2d4, magic: true, ignoreArmor: true }]
  knit-flesh:
    name: Knit Flesh
    icon: healing
    system:
      description: "<p>The wounds of someone you touch draw closed.</p><p><em>This sample spell is ours, not official.</em></p>"
      cost: 6
      use: { kind: heal, formula: 2d4 + 2, skill: focus }
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 6 }]
          targets: several
          test: { skill: focus }
          outcomes: [{ kind: heal, amount: 2d4 + 2 }]
  wisp-light:
    name: Wisp Light
    icon: sparkles
    system:
      description: "<p>A pale light follows you for an hour, as bright as a lantern.</p><p><em>This sample spell is ours, not official.</em></p>"
      cost: 2
      use: { kind: none }
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 2 }]
          outcomes: [{ kind: light, bright: "5", dim: "5", duration: "1", unit: hours }]

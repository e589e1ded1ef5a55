defaults: { type: spell, system: { starter: true } }
entries:
  ember-dart:
    name: Ember Dart
    icon: fire-ray
    system:
      description: "<p>A coal-bright spark flies at one target within 20 m, who may Dodge it.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 4 }]
          targets: one
          range: 20
          test: { skill: focus }
          resist: { skill: dodge }
          outcomes: [{ kind: damage, amount: 1d8, type: fire, magic: true }]
  rime-needle:
    name: Rime Needle
    icon: ice-spear
    system:
      description: "<p>A sliver of ice flies at one target within 30 m, who may Dodge it.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 4 }]
          targets: one
          range: 30
          test: { skill: focus }
          resist: { skill: dodge }
          outcomes: [{ kind: damage, amount: 1d6 + 1, type: cold, magic: true }]
  thunder-lance:
    name: Thunder Lance
    icon: lightning-trio
    system:
      description: "<p>Lightning leaps from your hand to one target within 15 m, who may Dodge it. Everyone nearby hears.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 10 }]
          targets: one
          range: 15
          test: { skill: focus }
          resist: { skill: dodge }
          outcomes: [{ kind: damage, amount: 3d6, type: lightning, magic: true }]
  creeping-dread:
    name: Creeping Dread
    icon: screaming
    system:
      description: "<p>One mind within 10 m fills with its worst memory. Focus resists it; armor does not.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 7 }]
          targets: one
          range: 10
          test: { skill: focus }
          resist: { skill: focus }
          outcomes: [{ kind: damage, amount: 2d4, type: psychic, magic: true, ignoreArmor: true }]
  knit-flesh:
    name: Knit Flesh
    icon: healing
    system:
      description: "<p>The wounds of someone you touch draw closed.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 6 }]
          targets: one
          test: { skill: focus }
          outcomes: [{ kind: heal, amount: 2d4 + 2 }]
  wisp-light:
    name: Wisp Light
    icon: sparkles
    system:
      description: "<p>A pale light follows you for an hour, as bright as a lantern.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 2 }]
          outcomes: [{ kind: light, bright: "5", dim: "5", duration: "1", unit: hours }]
  cinder-burst:
    name: Cinder Burst
    icon: fire-wave
    system:
      description: "<p>Embers fan out over everyone within 5 m in front of you. The more Mana you feed it, the hotter it burns.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 5, upTo: 15 }]
          targets: several
          area: { shape: cone, size: 5 }
          test: { skill: focus }
          resist: { skill: dodge, half: true }
          outcomes: [{ kind: damage, amount: 1d6, type: fire, magic: true, each: true }]
  stone-ward:
    name: Stone Ward
    icon: stone-block
    system:
      description: "<p>The skin of someone you touch turns grey and hard, for as long as you keep your mind on it.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 4 }]
          targets: one
          outcomes: [{ kind: effect, key: system.adjust.armor, value: "2", duration: "3", concentration: true }]
  bark-skin:
    name: Bark Skin
    icon: tree-face
    system:
      description: "<p>Bark grows over someone you touch, and splinters away under blows that would have drawn blood.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 4 }]
          targets: one
          outcomes: [{ kind: condition, condition: warded, amount: "8", duration: "1", unit: hours }]
  grasping-roots:
    name: Grasping Roots
    icon: tree-roots
    system:
      description: "<p>Roots break the ground in a patch 3 m across, within 15 m, and clutch at every ankle.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 6 }]
          targets: several
          range: 15
          area: { shape: circle, size: 1.5 }
          test: { skill: focus }
          resist: { skill: athletics }
          outcomes: [{ kind: condition, condition: slowed, duration: "2" }]
  clear-water:
    name: Clear Water
    icon: water-drop
    system:
      description: "<p>A handful of water from nowhere washes over someone you touch.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 4 }]
          targets: one
          outcomes: [{ kind: endCondition, conditions: [blinded, burning, paralyzed] }]
  stolen-breath:
    name: Stolen Breath
    icon: energy-breath
    system:
      description: "<p>Someone within 10 m gasps, and you breathe the easier for it.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 5 }]
          targets: one
          range: 10
          test: { skill: focus }
          resist: { skill: endurance }
          outcomes:
            - { kind: pool, way: lose, pool: stamina, amount: "2" }
            - { kind: pool, to: self, pool: stamina, amount: "1" }
  wind-step:
    name: Wind Step
    icon: wingfoot
    system:
      description: "<p>A gust lifts you and sets you down somewhere that you can see.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 3 }]
          outcomes: [{ kind: move, distance: 2 * WLP }]
  guiding-star:
    name: Guiding Star
    icon: polar-star
    system:
      description: "<p>A point of light that only you can see rests on what you were looking for. It is cast as part of a test.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: guide
          when: beforeTest
          tags: { any: [test.investigation, test.observation, test.survival] }
          prices: [{ pool: magic, amount: 3 }]
          outcomes: [{ kind: modifier, value: "2" }]
        - id: insight
          name: Guiding Star's Insight
          when: afterTest
          tags: { any: [test.investigation, test.observation, test.survival] }
          prices: [{ pool: magic, amount: 3 }]
          outcomes: [{ kind: successes, amount: "2" }]
  borrowed-moment:
    name: Borrowed Moment
    icon: backward-time
    system:
      description: "<p>The last heartbeat happens again. It is cast just after a test.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: again
          when: afterTest
          prices: [{ pool: magic, amount: 8 }]
          uses: { back: rest.long }
          outcomes: [{ kind: reroll }]
  spirit-blade:
    name: Spirit Blade
    icon: energy-sword
    system:
      description: "<p>A sword of pale light forms in your hand, and fades with the spell.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: blade
          action: spell
          prices: [{ pool: magic, amount: 3 }]
          outcomes:
            - kind: item
              duration: "1"
              unit: minutes
              copy:
                name: Spirit Blade
                type: weapon
                img: systems/realmspire/icons/energy-sword.svg
                system: { damage: 1d8, damageType: psychic, natural: true, tags: [spirit] }
  flicker-shield:
    name: Flicker Shield
    icon: magic-shield
    system:
      description: "<p>A pane of light meets the blow and shatters. It is cast as you are hit.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: shield
          when: whenHit
          prices: [{ pool: magic, amount: 3 }]
          uses: { back: round }
          outcomes: [{ kind: lessDamage, amount: 1d6 }]
  storm-touch:
    name: Storm Touch
    icon: bolt-spell-cast
    system:
      description: "<p>Sparks run down your arm and into whatever you strike. It is cast as your blow lands.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: sparks
          when: onHit
          tags: { all: [melee] }
          prices: [{ pool: magic, amount: 4 }]
          outcomes: [{ kind: extraDamage, amount: 1d6, type: lightning }]

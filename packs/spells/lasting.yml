defaults: { type: spell, system: { starter: true } }
entries:
  binding-roots:
    name: Binding Roots
    icon: tree-roots
    system:
      description: "<p>Roots break from the ground and hold one creature for as long as you feed them.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 4 }]
          targets: one
          range: 15
          resist: { skill: strength }
          ends:
            - { until: passed, skill: strength }
            - { until: unpaid, pool: magic, amount: 2 }
          outcomes: [{ kind: condition, condition: restrained }]
  thunderclap:
    name: Thunderclap
    icon: sonic-boom
    system:
      description: "<p>The air cracks. Those who stand it once know what to expect.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 4 }]
          targets: several
          range: 5
          resist: { skill: endurance }
          outcomes:
            - { kind: damage, amount: 1d6, magic: true }
            - { kind: condition, condition: prone, if: { on: failedBy, margin: 5 } }
            - { kind: mark, spares: true, duration: "1", unit: days, if: { on: resisted } }
  borrowed-luck:
    name: Borrowed Luck
    icon: clover
    system:
      description: "<p>You lend a friend a little of tomorrow's good fortune.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 2 }]
          targets: one
          range: 10
          ends: [{ until: event, when: beforeTest }]
          outcomes: [{ kind: effect, key: realmspire.test.all, value: 1d4 }]
  gust:
    name: Gust
    icon: wind-slap
    system:
      description: "<p>A sudden wind throws back whoever stands in its way.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 3 }]
          targets: several
          area: { shape: line, size: 6 }
          resist: { skill: strength }
          outcomes: [{ kind: push, distance: "3" }]
  choking-fog:
    name: Choking Fog
    icon: poison-cloud
    system:
      description: "<p>A sour yellow fog wells up and hangs in the air for as long as you keep your mind on it.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 5 }]
          targets: several
          range: 15
          area: { shape: circle, size: 2 }
          zone: { duration: "3", concentration: true }
          resist: { skill: endurance }
          outcomes: [{ kind: damage, amount: 1d4, type: poison, magic: true, ignoreArmor: true }]
  call-of-the-wild:
    name: Call of the Wild
    icon: wolf-head
    system:
      description: "<p>A wolf answers your howl and fights at your side. The GM first imports the Wolf from the NPCs compendium, and makes the caster's player an owner of it.</p><p><em>This sample spell is ours, not official.</em></p>"
      abilities:
        - id: use
          action: spell
          prices: [{ pool: magic, amount: 6 }]
          outcomes: [{ kind: summon, creature: Wolf, duration: "1", unit: minutes, concentration: true }]

defaults: { type: perk }
entries:
  pack-mule:
    name: Pack Mule
    icon: camel
    system:
      description: "<p>You know how to pack and how to lift. Your Carrying Capacity is 5 higher. You may take this perk once for each rank that you have in Athletics.</p>"
      rank: 1
      requires: { skill: athletics, rank: 1 }
      repeats: true
    effects:
      capacity:
        name: Pack Mule
        icon: camel
        changes: [{ key: system.adjust.capacity, mode: 2, value: "5" }]
  hard-to-look-at:
    name: Hard to Look At
    icon: scar-wound
    system:
      description: "<p>People flinch from your face. You have bane on Persuasion and Deception tests, and boon on Intimidation tests.</p>"
      rank: 1
    effects:
      looks:
        name: Hard to Look At
        icon: scar-wound
        changes:
          - { key: realmspire.test.persuasion, mode: 0, value: bane }
          - { key: realmspire.test.deception, mode: 0, value: bane }
          - { key: realmspire.test.intimidation, mode: 0, value: boon }
  scholars-tongue:
    name: Scholar's Tongue
    icon: book-cover
    system:
      description: "<p>You win an argument by knowing more.</p><p><em>This sample perk is ours, not official.</em></p>"
      starter: true
      rank: 1
      abilities:
        - id: tongue
          when: beforeTest
          tags: { all: [test.persuasion] }
          prices: [{ pool: magic }]
          outcomes: [{ kind: adjustTest, how: skill, skill: nature }]
  martial-arts:
    name: Martial Arts
    icon: high-kick
    system:
      description: "<p>Your fists and feet are weapons: unarmed, you deal 1d6 damage.</p>"
      rank: 1
      requires: { skill: fightingStyle, rank: 1 }
      needs: trained unarmed
      abilities:
        - id: fists
          when: onHit
          tags: { all: [unarmed] }
          outcomes: [{ kind: unarmedDice, amount: 1d6 }]
  berserker:
    name: Berserker
    icon: enrage
    system:
      description: "<p>You can work yourself into a fury. Spend an action to become Enraged.</p>"
      rank: 1
      requires: { skill: focus, rank: 1 }
      abilities:
        - id: fury
          action: action
          outcomes:
            - { kind: condition, condition: enraged }
            - { kind: reminder, text: "what being Enraged does, and when it ends, is for the table" }
  sprint:
    name: Sprint
    icon: sprint
    system:
      description: "<p>When you Dash, you may pay 1 Stamina to go twice as far.</p>"
      rank: 1
      requires: { skill: athletics, rank: 1 }
      abilities:
        - id: sprint
          provided: you Dash
          prices: [{ pool: stamina }]
          outcomes:
            - { kind: move, distance: speed }
            - { kind: reminder, text: "that is on top of the Dash, which we take to be as far as your speed" }
  perfect-block:
    name: Perfect Block
    icon: shield-reflect
    system:
      description: "<p>After you Block, you may pay 1 Stamina. You then take none of the physical damage, and half of any that is magical.</p>"
      rank: 1
      requires: { skill: fightingStyle, rank: 1 }
      needs: trained with a shield
      abilities:
        - id: block
          when: whenHit
          tags: { all: [blocked] }
          prices: [{ pool: stamina }]
          outcomes:
            - { kind: lessDamage, how: immune, of: physical }
            - { kind: lessDamage, how: half, of: magic }
  vanguard:
    name: Vanguard
    icon: swords-emblem
    system:
      description: "<p>You fight best when outnumbered. With two or more foes in reach, you have a bonus of 2 on Fighting Style and Dodge tests.</p>"
      rank: 1
      requires: { skill: fightingStyle, rank: 1 }
      abilities:
        - id: outnumbered
          when: beforeTest
          tags: { any: [test.fightingStyle, test.dodge] }
          provided: two or more foes are in reach
          outcomes: [{ kind: modifier, value: "2" }]
  aimed-shot:
    name: Aimed Shot
    icon: bullseye
    system:
      description: "<p>Pay 1 Stamina to add your Perception bonus to the test for a ranged Strike.</p>"
      rank: 1
      requires: { skill: observation, rank: 1 }
      abilities:
        - id: aim
          when: beforeTest
          tags: { all: [strike, ranged] }
          prices: [{ pool: stamina }]
          outcomes: [{ kind: modifier, value: PER }]
  fast-hands:
    name: Fast Hands
    icon: juggler
    system:
      description: "<p>On your own turn, the Manipulate action costs you nothing.</p>"
      rank: 1
      requires: { skill: sleightOfHand, rank: 1 }
      abilities:
        - id: manipulate
          provided: it is your turn
          outcomes: [{ kind: reminder, text: you Manipulate an object for no Action Point }]
  twin-parry:
    name: Twin Parry
    icon: crossed-sabres
    system:
      description: "<p>With a weapon in each hand, you may pay 1 Stamina to roll a failed Parry again.</p>"
      rank: 1
      requires: { skill: fightingStyle, rank: 1 }
      abilities:
        - id: parry
          when: afterTest
          tags: { all: [defence.parry, twoWeapons] }
          prices: [{ pool: stamina }]
          outcomes: [{ kind: reroll }]
  vicious-words:
    name: Vicious Words
    icon: shouting
    system:
      description: "<p>Spend an action to mock someone within 15 m. They must pass a [[/test focus]] or take [[/damage 1d6]], which is psychic.</p>"
      rank: 1
      requires: { skill: performance, rank: 1 }
      abilities:
        - id: mock
          provided: the target is within 15 m
          action: action
          targets: one
          resist: { skill: focus }
          outcomes: [{ kind: damage, amount: 1d6, type: psychic, ignoreArmor: true }]
  adventurer:
    name: Adventurer
    icon: mountain-climbing
    system:
      description: "<p>Cliffs and rivers do not slow you. You climb and swim at your full Striding Speed.</p>"
      rank: 2
      requires: { skill: athletics, rank: 2 }
      abilities:
        - id: stride
          provided: you climb or swim
          outcomes: [{ kind: move, distance: speed }]
  charge:
    name: Charge
    icon: charging-bull
    system:
      description: "<p>After you sprint 5 m in a straight line, your Power Strike costs no Stamina.</p>"
      rank: 2
      requires: { skill: athletics, rank: 2, perk: sprint }
      abilities:
        - id: charge
          when: onHit
          provided: you sprinted 5 m in a straight line
          outcomes: [{ kind: discount, ability: powerStrike, whole: true }]

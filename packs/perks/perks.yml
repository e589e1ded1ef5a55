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
  martial-arts:
    name: Martial Arts
    icon: high-kick
    system:
      description: "<p>Your fists and feet are weapons: unarmed, you deal 1d6 damage.</p>"
      rank: 1
      requires: { skill: fightingStyle, rank: 1 }
      needs: trained unarmed
  berserker:
    name: Berserker
    icon: enrage
    system:
      description: "<p>You can work yourself into a fury. Spend an action to become Enraged.</p>"
      rank: 1
      requires: { skill: focus, rank: 1 }
  sprint:
    name: Sprint
    icon: sprint
    system:
      description: "<p>When you Dash, you may pay 1 Stamina to go twice as far.</p>"
      rank: 1
      requires: { skill: athletics, rank: 1 }
  perfect-block:
    name: Perfect Block
    icon: shield-reflect
    system:
      description: "<p>After you Block, you may pay 1 Stamina. You then take none of the physical damage, and half of any that is magical.</p>"
      rank: 1
      requires: { skill: fightingStyle, rank: 1 }
      needs: trained with a shield
  vanguard:
    name: Vanguard
    icon: swords-emblem
    system:
      description: "<p>You fight best when outnumbered. With two or more foes in reach, you have a bonus of 2 on Fighting Style and Dodge tests.</p>"
      rank: 1
      requires: { skill: fightingStyle, rank: 1 }
  aimed-shot:
    name: Aimed Shot
    icon: bullseye
    system:
      description: "<p>Pay 1 Stamina to add your Perception bonus to the test for a ranged Strike.</p>"
      rank: 1
      requires: { skill: observation, rank: 1 }
  fast-hands:
    name: Fast Hands
    icon: juggler
    system:
      description: "<p>On your own turn, the Manipulate action costs you nothing.</p>"
      rank: 1
      requires: { skill: sleightOfHand, rank: 1 }
  twin-parry:
    name: Twin Parry
    icon: crossed-sabres
    system:
      description: "<p>With a weapon in each hand, you may pay 1 Stamina to roll a failed Parry again.</p>"
      rank: 1
      requires: { skill: fightingStyle, rank: 1 }
  vicious-words:
    name: Vicious Words
    icon: shouting
    system:
      description: "<p>Spend an action to mock someone within 15 m. They must pass a [[/test focus]] or take [[/damage 1d6]], which is psychic.</p>"
      rank: 1
      requires: { skill: performance, rank: 1 }
  adventurer:
    name: Adventurer
    icon: mountain-climbing
    system:
      description: "<p>Cliffs and rivers do not slow you. You climb and swim at your full Striding Speed.</p>"
      rank: 2
      requires: { skill: athletics, rank: 2 }
  charge:
    name: Charge
    icon: charging-bull
    system:
      description: "<p>After you sprint 5 m in a straight line, your Power Strike costs no Stamina.</p>"
      rank: 2
      requires: { skill: athletics, rank: 2, perk: sprint }

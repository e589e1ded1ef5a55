folder: Sample Perks
defaults: { type: perk, system: { starter: true } }
entries:
  bodyguard:
    name: Bodyguard
    icon: shield-bash
    system:
      description: "<p>You step between a friend and the blow. Your own armor counts.</p><p><em>This sample perk is ours, not official.</em></p>"
      abilities:
        - id: guard
          when: whenHit
          whose: ally
          within: 2
          prices: [{ pool: stamina }]
          outcomes: [{ kind: intercept }]
  heartening-word:
    name: Heartening Word
    icon: rally-the-troops
    system:
      description: "<p>A friend who hears you tries once more.</p><p><em>This sample perk is ours, not official.</em></p>"
      abilities:
        - id: word
          when: afterTest
          whose: ally
          within: 10
          uses: { back: combat }
          outcomes: [{ kind: reroll }]
  hunters-eye:
    name: Hunter's Eye
    icon: eye-target
    system:
      description: "<p>You study one foe at a time, and find where it is weak.</p><p><em>This sample perk is ours, not official.</em></p>"
      abilities:
        - id: mark
          targets: one
          ends: [{ until: again }]
          outcomes: [{ kind: mark }]
        - id: hit
          when: onHit
          tags: { all: [marked] }
          outcomes: [{ kind: extraDamage, amount: 1d6 }]
  grit:
    name: Grit
    icon: biceps
    system:
      description: "<p>Every miss makes you angrier, and your next hit carries all of it.</p><p><em>This sample perk is ours, not official.</em></p>"
      abilities:
        - id: gather
          when: missed
          outcomes: [{ kind: condition, to: self, condition: grit }]
        - id: spend
          when: onHit
          tags: { all: [strike, self.grit] }
          outcomes:
            - { kind: extraDamage, amount: 2 * grit }
            - { kind: endCondition, to: self, conditions: [grit] }

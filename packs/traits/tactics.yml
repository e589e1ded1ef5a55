defaults: { type: perk, system: { starter: true } }
entries:
  pack-tactics:
    name: Pack Tactics
    icon: wolf-head
    system:
      description: "<p>It strikes best at prey that another of its pack has cornered.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: pack
          when: beforeTest
          tags: { all: [strike, allyBeside] }
          outcomes: [{ kind: modifier, value: boon }]
  second-form:
    name: Second Form
    icon: werewolf
    system:
      description: "<p>When it is badly hurt, it sheds its shape.</p><p><em>This trait is ours, not official.</em></p>"
      abilities:
        - id: change
          when: gained
          tags: { all: [gained.bloodied] }
          uses: { back: combat }
          outcomes:
            - { kind: reminder, aloud: true, text: "Its skin splits, and something worse climbs out." }
            - { kind: endCondition, to: self, every: true }
            - kind: item
              to: self
              duration: "1"
              unit: hours
              copy:
                name: Bite
                type: weapon
                img: systems/realmspire/icons/fangs.svg
                system: { damage: 1d8, natural: true }

defaults: { type: gear, system: { starter: true } }
entries:
  war-banner:
    name: War Banner
    icon: knight-banner
    system:
      description: "<p>It steadies those who can see it, while it is held aloft.</p><p><em>This sample is ours, not official.</em></p>"
      bulk: 2
      price: 300
      abilities:
        - id: aura
          when: beforeTest
          whose: ally
          within: 5
          tags: { all: [test.focus] }
          outcomes: [{ kind: modifier, value: "2" }]

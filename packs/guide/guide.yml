entries:
  guide:
    name: Playing Realmspire
    pages:
      start:
        name: "Start here"
        text:
          content: >-
            <p>This guide is ours, like the system: neither is official. Where the game's published pages give no
            figure, we chose one, and the sheet calls it our default. It teaches Realmspire; the system's other
            games have the same sheets and cards, with rules of their own.</p>
            <ol><li>Drag a character from the <b>Ready Characters</b> compendium into the Actors tab, or create one and
            follow the three steps on its sheet.</li><li>Put its token on a scene, and select it.</li><li>Try a roll:
            [[/test athletics]].</li></ol>
            <p>You can click any link in this guide. Hover over a number on a sheet to see where it comes from.
            <b>Shift+M</b> opens your sheet.</p>
      tests:
        name: "Tests"
        text:
          content: >-
            <p>Click a skill or an attribute, and the dialog shows your chance. Shift-click to skip it.</p>
            <p>Your target number is the attribute's score plus twice your rank. Roll a d20 at or under it to pass, and
            the die shows your Successes. A 1 always fails; a 20 always passes, with as many Successes as the target
            number. Only your largest bonus and your largest penalty count.</p>
            <ul><li>A wet wall: [[/test athletics -5]]</li><li>A wet wall, before the guard turns round: [[/test
            athletics -5 required=10]]</li><li>A good view from the top: [[/test observation boon]]. By our default,
            boon rolls two dice and keeps the better outcome, and bane the worse.</li></ul>
      luck-and-stamina:
        name: "Luck and Stamina"
        text:
          content: >-
            <p>A test's card offers what you can spend on it. One Luck Point rerolls a failure, or adds 2 Successes to a
            pass. One Stamina gives a bonus of 5 on a Strength, Endurance or Agility test other than Fighting Style. The
            two never alter the same roll. Try it on [[/test acrobatics -5]].</p>
            <p>Each point of Stamina below 0 is a level of Fatigue, and rests bring it back. Luck Points refill with
            <b>New Game Session</b>. With none left you can burn points of your Luck score, which is for good.</p>
      fights:
        name: "Contests and fights"
        text:
          content: >-
            <p>Target a token, point at a skill and click its contest button. Both sides roll on one card. More
            Successes wins, and the aggressor loses a tie. Click a line of any card to see its arithmetic.</p>
            <p>How a fight runs is our default. Add tokens to the combat tracker, and roll initiative. To Strike, target
            a foe and click a weapon; the dialog shows how far away it is. The defender picks Dodge, Parry or Block on
            the card, and a hit rolls damage. <b>Apply</b> takes off armor and Health, and <b>Undo</b> puts it back.</p>
            <p>Click a spell to cast it. What your perks and gear can do is offered when it applies: as a switch in the
            dialog, or a button on the card.</p>
            <p>A hunting trap calls for [[/test dodge -5]], and deals [[/damage 2d4 ignore armor]]. A burning beam deals
            [[/damage 2d4 fire]], and a potion gives [[/heal 2d4 + 2]].</p>
      gear:
        name: "Gear, light and money"
        text:
          content: >-
            <p>Drag items into a container or to another actor. Each row has a menu with the same actions. To shop,
            click <b>Buy</b> or <b>Sell</b> on a merchant's sheet, or drag from the <b>Equipment</b> compendium, and
            confirm the price.</p>
            <p>The load bar is marked at your Carrying Capacity and at twice that. Past the first mark you are Slowed,
            with a penalty of 5 on Strength, Endurance and Agility tests. Past the second you cannot move, and those
            tests fail. Armor that is carried counts double.</p>
            <p><b>Use</b> a torch or a lantern to light your token. Its row shows the time left, and can put it out.</p>
      advancement:
        name: "Advancement"
        text:
          content: >-
            <p>On the <b>Advancement</b> tab, click a price to buy a point or a rank, or press <b>Find and buy a perk</b>.
            The ledger lists what you
            bought, and refunds it. Every 1,000 XP spent raises your Power Rank, up to V, which caps your skills
            and perks.</p>
            <p>A GM awards XP there or on the GM screen, and <b>Give freely</b> waives prices and caps.</p>
      table:
        name: "For the GM: running the table"
        text:
          content: >-
            <p><b>GM screen</b>, in the Actors tab or on <b>Shift+G</b>, lists the party and the scene's tokens. Tick
            some of them to deal damage, heal, take or give a pool, set a condition, rest, march, award XP or begin a
            game session. One <b>Undo</b> takes back the lot.</p>
            <p><b>Request a roll</b> asks those ticked for a test, and gathers the answers on one card. Tick <b>Long
            task</b> to add up Successes over several rolls, which is our tool and not a rule. <b>Roll for all</b> rolls
            at once, in secret if you wish.</p>
            <p>A group's March or rest moves the world's clock, so torches and effects run out. <b>Journey</b> plays
            days of travel as one card, and first shows who would tire.</p>
            <p>Well Actually waits for your <b>Allow</b> or <b>Refuse</b>. <b>Offer to burn Luck</b> names a price for
            averting a catastrophe, which each player accepts or declines.</p>
            <p>After a fight, <b>Loot the defeated</b>, in the Actors tab, makes one pile that the players can take
            from. For a shop, click <b>Merchant</b> on a loot actor, drop a folder of items on it, and click <b>Open to
            players</b>.</p>
            <p>To put a link such as [[/test stealth]] in your own notes, type <code>/test stealth</code> between double
            square brackets. <code>/damage 2d4</code> and <code>/heal 1d6</code> work too.</p>
      npcs:
        name: "For the GM: NPCs"
        text:
          content: >-
            <p>In the Actors tab, <b>Quick NPC</b> makes one NPC or a varied group from a Power Rank and a role.
            <b>Paste NPCs</b> reads your notes or spreadsheet rows, and shows the result before it creates anything:</p>
            <blockquote><p>Ork Raider<br>STR 14, END 12, AGI 9, PER 8, INT 6, WLP 9, CHA 5, LCK 4<br>Skills: Fighting
            Style II, Athletics I, Intimidation I<br>Gear: Longsword, 3 x Torch</p></blockquote>
            <p>The <b>NPCs</b> compendium has more, all ours. On an NPC's sheet, <b>Weak</b> and <b>Elite</b> shift
            every score, and <b>Edit</b> lets you fix any derived number by hand.</p>
      own:
        name: "For the GM: your own items and rules"
        text:
          content: >-
            <p><b>Paste Items</b>, in the Items tab, reads a table from a spreadsheet. Paste it again to correct it.</p>
            <p>To make an item do something, open it, press <b>Add ability</b> and pick a recipe. Then pick from the
            lists until the sentence at the top says what you mean. For a flaming sword, pick <b>Extra damage</b> and
            set its type to Fire. For a number that always applies, press <b>Add effect</b> instead.</p>
            <p><b>House Rules</b>, in the system's settings, changes our defaults and the game's formulas, and adds
            skills and conditions.</p>

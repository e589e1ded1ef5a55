folder: Weapons
defaults: { type: weapon, system: { starter: true, damageType: physical } }
entries:
  dagger:
    name: Dagger
    icon: plain-dagger
    system:
      description: <p>A short, double-edged blade that slips into a boot or a sleeve.</p>
      bulk: 0.5
      price: 4
      damage: 1d4
      range: { normal: 5, long: 15 }
  club:
    name: Club
    icon: wood-club
    system:
      description: <p>A length of hard wood, thicker at the end that matters.</p>
      bulk: 1
      price: 1
      damage: 1d6
  shortsword:
    name: Shortsword
    icon: gladius
    system:
      description: <p>A broad stabbing blade for shield walls and narrow stairs.</p>
      bulk: 1
      price: 15
      damage: 1d8
  handaxe:
    name: Handaxe
    icon: wood-axe
    system:
      description: <p>It splits kindling on most days, and helmets on the rest.</p>
      bulk: 1
      price: 6
      damage: 1d6
      range: { normal: 5, long: 15 }
  mace:
    name: Mace
    icon: flanged-mace
    system:
      description: <p>A flanged iron head on a short haft. It never needs sharpening.</p>
      bulk: 2
      price: 12
      damage: 1d10
  sabre:
    name: Sabre
    icon: sparkling-sabre
    system:
      description: <p>A curved, single-edged sword, made for cutting from the saddle.</p>
      bulk: 1.5
      price: 25
      damage: 1d10
  whip:
    name: Whip
    icon: whip
    system:
      description: <p>Plaited hide that stings from well beyond a sword's length.</p>
      bulk: 1
      price: 5
      damage: 1d4
      reach: 3
  longsword:
    name: Longsword
    icon: broadsword
    system:
      description: <p>A straight blade with grip enough for a second hand.</p>
      bulk: 2
      price: 30
      damage: 1d10
      twoHandedDamage: 1d12
      hands: versatile
  battleaxe:
    name: Battleaxe
    icon: battered-axe
    system:
      description: <p>A bearded axe that carries its weight just behind the edge.</p>
      bulk: 3
      price: 20
      damage: 1d10
      twoHandedDamage: 1d12
      hands: versatile
  warhammer:
    name: Warhammer
    icon: warhammer
    system:
      description: <p>A compact steel head, flat on one side and beaked on the other.</p>
      bulk: 3
      price: 22
      damage: 1d10
      twoHandedDamage: 2d6
      hands: versatile
  spear:
    name: Spear
    icon: spear-feather
    system:
      description: <p>An ash shaft with an iron point, which keeps trouble two paces off.</p>
      bulk: 2
      price: 8
      damage: 1d6
      twoHandedDamage: 1d10
      hands: versatile
      reach: 2
      range: { normal: 10, long: 30 }
  quarterstaff:
    name: Quarterstaff
    icon: bo
    system:
      description: <p>A shod pole as tall as its owner. Gate guards take it for a walking stick.</p>
      bulk: 2
      price: 1
      damage: 1d6
      twoHandedDamage: 1d8
      hands: versatile
  greatsword:
    name: Greatsword
    icon: two-handed-sword
    system:
      description: <p>Too long for any scabbard, it rides on the shoulder until it is needed.</p>
      bulk: 4
      price: 60
      damage: 2d8
      hands: two
  greataxe:
    name: Greataxe
    icon: battle-axe
    system:
      description: <p>A wide crescent of steel that takes the whole body to swing.</p>
      bulk: 5
      price: 45
      damage: 2d8
      hands: two
  maul:
    name: Maul
    icon: flat-hammer
    system:
      description: <p>A long-handled sledge, equally hard on doors and on those behind them.</p>
      bulk: 5
      price: 25
      damage: 3d4
      hands: two
  halberd:
    name: Halberd
    icon: halberd
    system:
      description: <p>Axe, spike and hook share the end of one long pole.</p>
      bulk: 4
      price: 35
      damage: 2d6
      hands: two
      reach: 2
  pike:
    name: Pike
    icon: pikeman
    system:
      description: <p>A spear twice a soldier's height, best used with friends on either side.</p>
      bulk: 5
      price: 12
      damage: 1d12
      hands: two
      reach: 3
  throwing-knife:
    name: Throwing Knife
    icon: thrown-knife
    system:
      description: <p>A flat sliver of steel, balanced to turn once in the air.</p>
      bulk: 0.25
      price: 2
      damage: 1d4
      ranged: true
      range: { normal: 5, long: 15 }
  javelin:
    name: Javelin
    icon: thrown-spear
    system:
      description: <p>A light spear, thrown just before the lines meet.</p>
      bulk: 1
      price: 3
      damage: 1d8
      ranged: true
      range: { normal: 10, long: 30 }
  sling:
    name: Sling
    icon: sling
    system:
      description: <p>Two cords and a leather cradle. It folds into a pocket.</p>
      bulk: 0.1
      price: 1
      damage: 1d4
      ranged: true
      range: { normal: 15, long: 45 }
      ammunition: sling-bullet
  shortbow:
    name: Shortbow
    icon: pocket-bow
    system:
      description: <p>A hunter's bow, handy in thickets and on horseback.</p>
      bulk: 1
      price: 20
      damage: 1d8
      hands: two
      ranged: true
      range: { normal: 25, long: 75 }
      ammunition: arrow
  longbow:
    name: Longbow
    icon: bow-arrow
    system:
      description: <p>A tall stave of yew that takes years of practice to draw well.</p>
      bulk: 2
      price: 45
      damage: 1d12
      hands: two
      ranged: true
      range: { normal: 45, long: 135 }
      ammunition: arrow
  crossbow:
    name: Crossbow
    icon: crossbow
    system:
      description: <p>A steel bow on a stock, which holds its draw until the shot is sure.</p>
      bulk: 3
      price: 55
      damage: 2d6
      hands: two
      ranged: true
      range: { normal: 30, long: 90 }
      ammunition: bolt

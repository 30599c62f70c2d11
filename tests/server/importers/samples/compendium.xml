<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <item><name>Rope</name></item>
  <monster>
    <name>Peat Drake</name>
    <size>L</size>
    <type>dragon, home game</type>
    <alignment>neutral</alignment>
    <ac>16 (natural armor)</ac>
    <hp>75 (10d10+20)</hp>
    <speed>30 ft., fly 60 ft.</speed>
    <str>18</str><dex>12</dex><con>15</con><int>6</int><wis>11</wis><cha>9</cha>
    <save>Dex +4, Con +5</save>
    <resist>fire</resist>
    <passive>13</passive>
    <cr>5</cr>
    <action>
      <name>Bite</name>
      <text>Melee Weapon Attack: +7 to hit, reach 10 ft., one target.</text>
      <text>Hit: 15 (2d10 + 4) piercing damage.</text>
      <attack>Bite|+7|2d10+4</attack>
    </action>
    <action>
      <name>Smoke Breath</name>
      <recharge>D5</recharge>
      <text>Each creature in a 30-foot cone must make a DC 13 Constitution saving throw, taking 21 (6d6) fire damage on a failed save, or half as much damage on a successful one.</text>
    </action>
  </monster>
  <monster><name>Bog Midge</name><size>T</size><ac>11</ac><hp>1</hp><cr>00</cr></monster>
</compendium>

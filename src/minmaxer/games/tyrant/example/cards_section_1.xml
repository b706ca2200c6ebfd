<?xml version="1.0" encoding="UTF-8"?>
<!-- Made-up cards for the example. None of these names or numbers is the game's. -->
<root>
  <unit>
    <id>1000</id><name>Captain Example</name><type>1</type>
    <health>60</health>
    <skill id="heal" x="4" all="1"/>
    <skill id="rally" x="3"/>
    <skill id="weaken" x="2"/>
  </unit>
  <unit>
    <id>1010</id><name>Warlord Sample</name><type>2</type>
    <health>55</health>
    <skill id="strike" x="4"/>
    <skill id="enfeeble" x="2" all="1"/>
    <skill id="protect" x="3"/>
  </unit>
  <unit>
    <id>1020</id><name>Queen Placeholder</name><type>4</type>
    <health>65</health>
    <skill id="jam" c="4"/>
    <skill id="protect" x="2" all="1"/>
    <skill id="mortar" x="5"/>
  </unit>
  <unit>
    <id>10</id><name>Drill Trooper</name><type>1</type>
    <attack>4</attack><health>14</health><cost>1</cost>
    <skill id="armored" x="2"/>
    <skill id="legion" x="2"/>
    <upgrade><card_id>11</card_id><level>2</level><attack>5</attack><health>17</health></upgrade>
  </unit>
  <unit>
    <id>20</id><name>Field Medic</name><type>1</type>
    <attack>3</attack><health>16</health><cost>2</cost>
    <skill id="heal" x="5"/>
    <skill id="evade" x="1"/>
    <skill id="fortify" x="2"/>
    <upgrade><card_id>21</card_id><level>2</level><attack>4</attack><health>19</health></upgrade>
  </unit>
  <unit>
    <id>30</id><name>Siege Walker</name><type>1</type>
    <attack>7</attack><health>26</health><cost>3</cost>
    <skill id="besiege" x="8"/>
    <skill id="pierce" x="4"/>
    <skill id="flurry" c="3"/>
    <upgrade><card_id>31</card_id><level>2</level><attack>8</attack><health>29</health></upgrade>
  </unit>
  <unit>
    <id>40</id><name>Road Bandit</name><type>2</type>
    <attack>5</attack><health>10</health><cost>0</cost>
    <skill id="berserk" x="2"/>
    <skill id="swipe" x="2"/>
    <upgrade><card_id>41</card_id><level>2</level><attack>6</attack><health>13</health></upgrade>
  </unit>
  <unit>
    <id>50</id><name>Scrap Bomber</name><type>2</type>
    <attack>4</attack><health>15</health><cost>2</cost>
    <skill id="strike" x="5" all="1" trigger="death"/>
    <skill id="counter" x="3"/>
    <upgrade><card_id>51</card_id><level>2</level><attack>5</attack><health>18</health></upgrade>
  </unit>
  <unit>
    <id>60</id><name>Bog Lurker</name><type>3</type>
    <attack>5</attack><health>20</health><cost>2</cost>
    <skill id="leech" x="3"/>
    <skill id="venom" x="3"/>
    <skill id="scavenge" x="2"/>
    <upgrade><card_id>61</card_id><level>2</level><attack>6</attack><health>23</health></upgrade>
  </unit>
  <unit>
    <id>70</id><name>Brood Keeper</name><type>3</type>
    <attack>3</attack><health>18</health><cost>2</cost>
    <skill id="summon" card_id="80"/>
    <skill id="avenge" x="3"/>
    <upgrade><card_id>71</card_id><level>2</level><attack>4</attack><health>21</health></upgrade>
  </unit>
  <unit>
    <id>80</id><name>Hatchling</name><type>3</type>
    <attack>3</attack><health>6</health><cost>0</cost>
    <skill id="poison" x="2"/>
  </unit>
  <unit>
    <id>90</id><name>Phase Dancer</name><type>4</type>
    <attack>5</attack><health>15</health><cost>1</cost>
    <skill id="inhibit" x="1"/>
    <skill id="weaken" x="3"/>
    <skill id="revenge" x="1"/>
    <upgrade><card_id>91</card_id><level>2</level><attack>6</attack><health>18</health></upgrade>
  </unit>
  <unit>
    <id>100</id><name>Mind Thief</name><type>4</type>
    <attack>4</attack><health>22</health><cost>3</cost>
    <skill id="mimic" x="6"/>
    <skill id="absorb" x="5"/>
    <skill id="sabotage" x="3"/>
    <upgrade><card_id>101</card_id><level>2</level><attack>5</attack><health>25</health></upgrade>
  </unit>
  <unit>
    <id>110</id><name>Oath Knight</name><type>5</type>
    <attack>6</attack><health>24</health><cost>2</cost>
    <skill id="valor" x="5"/>
    <skill id="protect" x="4" trigger="attacked"/>
    <skill id="armored" x="3"/>
    <upgrade><card_id>111</card_id><level>2</level><attack>7</attack><health>27</health></upgrade>
  </unit>
  <unit>
    <id>120</id><name>Bandit Chief</name><type>2</type><fusion_level>1</fusion_level>
    <attack>6</attack><health>17</health><cost>1</cost>
    <skill id="berserk" x="3"/>
    <skill id="swipe" x="3"/>
    <skill id="rally" x="2" all="1"/>
    <upgrade><card_id>121</card_id><level>2</level><attack>7</attack><health>20</health></upgrade>
  </unit>
  <unit>
    <id>2000</id><name>Practice Wall</name><type>1</type>
    <health>24</health><cost>2</cost>
    <skill id="wall"/>
    <skill id="counter" x="3"/>
  </unit>
  <unit>
    <id>2010</id><name>Signal Tower</name><type>2</type>
    <health>14</health><cost>2</cost>
    <skill id="rally" x="2" all="1"/>
    <skill id="enrage" x="2"/>
  </unit>
  <unit>
    <id>50010</id><name>Training Dominion</name><type>6</type>
    <health>20</health><cost>1</cost>
    <skill id="enhance" x="2" s="armored" all="1"/>
    <skill id="protect" x="2"/>
  </unit>
</root>

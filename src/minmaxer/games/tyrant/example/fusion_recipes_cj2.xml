<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up recipe for the example. -->
<root>
  <fusion_recipe><card_id>120</card_id><resource card_id="41" number="2"/></fusion_recipe>
</root>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="32" tileheight="28" tilecount="5" columns="0">
 <tile id="0">
  <image width="32" height="28" source="hook.png"/>
  <objectgroup><object id="1" x="0" y="0"><polygon points="8,6 26,6 26,12 14,12 8,22"/></object></objectgroup>
 </tile>
 <tile id="1"><image width="32" height="28" source="hexagon-x.png"/></tile>
 <tile id="2"><image width="32" height="28" source="hexagon-y.png"/></tile>
 <tile id="3"><image width="32" height="28" source="diamond.png"/></tile>
 <tile id="4"><image width="32" height="28" source="square.png"/></tile>
</tileset>

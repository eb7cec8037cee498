<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="blocks" tilewidth="16" tileheight="16" tilecount="3" columns="0">
 <tile id="0"/>
 <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="2" type="ledge"><objectgroup><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
</tileset>

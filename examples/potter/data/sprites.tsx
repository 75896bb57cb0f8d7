<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sprites" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="sprites.png" width="128" height="64"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="breakable"/>
 <tile id="2" type="pickup"/>
</tileset>

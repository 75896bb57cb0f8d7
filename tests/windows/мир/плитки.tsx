<tileset name="плитки" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <tile id="0" type="solid"/>
</tileset>

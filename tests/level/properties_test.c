// What an owner inherits from its template and from its class in a Tiled project.
#include "maps.h"

#define NAMES_PROJECT PROPERTIES(PROPERTY("tiled-project", "../a.tiled-project"))
#define PROJECT(types) "\n==> a.tiled-project\n{`propertyTypes`:[" types "]}"
#define CLASS(name, uses, members)                                                                 \
    "{`type`:`class`,`name`:`" name "`,`useAs`:[" uses "],`members`:[" members "]}"

static void expect_properties(const actl_level *level, size_t object, const char *expected) {
    const actl_level_properties *properties = actl_level_object_at(level, object)->properties;
    char found[256] = "";
    for (size_t i = 0; i < actl_level_property_count(properties); i++) {
        const actl_level_property *property = actl_level_property_at(properties, i);
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s=%s ", property->name,
                 property->text);
    }
    cr_expect_str_eq(found, expected);
}

Test(properties, a_list_replaces_its_templates_whole) {
    const char *template =
        "<property name='loot' type='list'><item value='a'/><item value='b'/></property>" PROPERTY(
            "loot.note", "kept");
    actl_level *level = load_format(
        MAP(OBJECTS("a", "<object template='a.tx'>%s</object><object "
                         "template='a.tx'>%s</object>")) "\n==> "
                                                         "maps/"
                                                         "a.tx\n<template><object>" PROPERTIES(
                                                             "%s") "</object></template>",
        PROPERTIES("<property name='loot' type='list'><item value='c'/></property>"),
        PROPERTIES("<property name='loot' type='list'/>"), template);
    expect_properties(level, 0, "loot.0=c loot.note=kept ");
    expect_properties(level, 1, "loot= loot.note=kept ");
    actl_level_destroy(level);
}

Test(properties, a_class_gives_defaults_to_objects_and_to_members) {
    const char *objects =
        "<object type='Lift'/><object type='Way'/><object type='Lift'>" PROPERTIES(
            PROPERTY("ticks", "5") "<property name='way' type='class' "
                                   "propertytype='Way'>" PROPERTIES(
                                       PROPERTY("x", "7")) "</property>") "</object>";
    actl_level *level = load_format(
        MAP(NAMES_PROJECT OBJECTS("a", "%s")) PROJECT("%s,%s"), objects,
        CLASS("Way", "`property`", "{`name`:`x`,`value`:1},{`name`:`y`,`value`:2}"),
        CLASS("Lift", "`object`",
              "{`name`:`ticks`,`value`:9},{`name`:`way`,`propertyType`:`Way`,`value`:{`y`:3}}"));
    expect_properties(level, 0, "ticks=9 way.x=1 way.y=3 ");
    expect_properties(level, 1, "");
    expect_properties(level, 2, "ticks=5 way.x=7 way.y=2 ");
    actl_level_destroy(level);
}

Test(properties, the_defaults_of_tiles_and_layers_give_roles) {
    const char *layers =
        "<layer class='Wet'><data>" TOP "</data></layer>" LAYER("Ground", FOUR_KINDS);
    actl_level *level =
        load_format(MAP(NAMES_PROJECT TILESET("<tile id='1' type='Goo'/>") "%s") PROJECT("%s,%s"),
                    layers, CLASS("Goo", "`tile`", "{`name`:`deadly`,`value`:true}"),
                    CLASS("Wet", "`layer`", "{`name`:`water`,`value`:true}"));
    expect_picture(level, "~~~~|....|#^##");
    actl_level_destroy(level);
}

Test(properties, a_class_that_holds_itself_is_refused) {
    pack files = pack_of(MAP(NAMES_PROJECT OBJECTS(
        "a", "<object type='A'/>")) "\n==> a.tiled-project\n"
                                    "{\"propertyTypes\":[{\"type\":\"class\",\"name\":\"A\","
                                    "\"useAs\":[\"object\"],\"members\":[{\"name\":\"a\","
                                    "\"propertyType\":\"A\",\"value\":{}}]}]}");
    actl_error error;
    cr_expect_null(pack_load(&files, (actl_level_desc){0}, &error));
    cr_expect_not_null(strstr(error.message, "reference cycle"));
}

// `actionctl level`: what it prints and draws, and that a map's names stay text in both.
#include "command.h"

#include <expat.h>
#include <jansson.h>
#include <sys/stat.h>

TestSuite(level_command, .init = scratch_enter, .fini = scratch_leave);

/// Markup, quotes, a line break, and the terminal's ESC and CSI; as JSON spells them.
#define HOSTILE "</title><script>&\\\"\\\\\\n\\u001b[2J\\u009b\\uffff"

static void write_map(const char *layer_name, const char *object_name) {
    char map[1024];
    (void)snprintf(map, sizeof map,
                   "{\"width\":2,\"height\":2,\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{"
                   "\"firstgid\":1}],"
                   "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"%s\",\"data\":[0,0,1,1]},"
                   "{\"type\":\"objectgroup\",\"name\":\"Things\",\"objects\":[{\"type\":\"spawn\","
                   "\"x\":4,\"y\":8},"
                   "{\"type\":\"pickup\",\"name\":\"%s\",\"x\":12,\"y\":8}]}]}",
                   layer_name, object_name);
    write_text("map.json", map);
}

static void expect_no_controls(const char *text) {
    cr_expect(strchr(text, '\x1b') == NULL && strstr(text, "\xc2\x9b") == NULL, "%s", text);
}

Test(level_command, it_says_what_each_layer_is_taken_for_and_why) {
    write_map("Ground", "key");
    cr_expect_str_eq(expect(ACTIONCTL("level", "map.json"), 0, NULL).out,
                     "map.json: 2 x 2 tiles of 8 x 8 pixels, 2 collision shapes\n\n"
                     "tile layer 'Ground': 2 cells\n"
                     "  solid      2 cells, from the layer's name 'Ground'\n"
                     "object layer 'Things': 2 objects\n"
                     "  spawn      1 object, from the class 'spawn'\n"
                     "  pickup     1 object, from the class 'pickup'\n\n"
                     "spawn at 0.5,1\n"
                     "solid in 'Ground'\n");
}

Test(level_command, flags_override_the_guess_in_their_order) {
    write_map("Ground", "key");
    const char *out =
        expect(ACTIONCTL("level", "map.json", "--ignore", "gid:1", "--oneway=layer:ground"), 0,
               NULL)
            .out;
    cr_expect_not_null(strstr(out, "oneway     2 cells, from the override 'layer:ground'"));
    expect(ACTIONCTL("level", "map.json", "--ignore", "gid:1"), 0,
           "warning: the map has no solids");
    expect(ACTIONCTL("level", "map.json", "--solid", "Ground"), 2, "layer:NAME");
    expect(ACTIONCTL("level", "map.json", "--solid"), 2, "needs a value");
}

Test(level_command, every_role_has_a_flag_here_and_in_sim) {
    static const char *const flags[] = {"--solid",      "--oneway", "--ladder", "--hazard",
                                        "--water",      "--spring", "--pickup", "--trigger",
                                        "--checkpoint", "--goal",   "--crate",  "--spawn"};
    write_text("map.json",
               "<map width='2' height='2' tilewidth='8' tileheight='8'><tileset firstgid='1'/>"
               "<layer name='Ground'>"
               "<data>0,0,1,1</data></layer><objectgroup><object type='spawn' x='4' y='8'/>"
               "<object name='key' x='8' width='8' height='8'/></objectgroup></map>");
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        char line[80];
        (void)snprintf(line, sizeof line, "%-11s1 object, from the override", flags[i] + 2);
        const char *out = expect(ACTIONCTL("level", "map.json", flags[i], "name:key"), 0, NULL).out;
        cr_expect_not_null(strstr(out, line), "%s", out);
        out = expect(ACTIONCTL("sim", "map.json", "--ticks", "1", "--quiet", flags[i], "name:key"),
                     0, NULL)
                  .out;
        cr_expect(strcmp(flags[i], "--spawn") != 0 || strstr(out, "\"x\":1.5,"), "%s", out);
    }
}

Test(level_command, an_actor_is_called_one) {
    write_text("map.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>"
                          "<object type='actor'/></objectgroup></map>");
    const char *out = expect(ACTIONCTL("level", "map.tmx"), 0, "no solids").out;
    cr_expect(strstr(out, "  actor      1 object") && !strstr(out, "ignored"), "%s", out);
}

Test(level_command, class_defaults_come_from_the_project_in_a_folder_above) {
    cr_assert_eq(mkdir("maps", 0700), 0);
    write_text("game.tiled-project",
               "{\"propertyTypes\":[{\"type\":\"class\",\"name\":\"Guard\",\"useAs\":[\"object\"],"
               "\"members\":[{\"name\":\"brain\",\"type\":\"file\",\"value\":\"ai/a.brain\"}]}]}");
    write_text("maps/a.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>"
                             "<object type='Guard'/></objectgroup></map>");
    const char *out = expect(ACTIONCTL("level", "maps/a.tmx", "--json"), 0, "no solids").out;
    cr_expect_not_null(strstr(out, "\"brain\":\"../ai/a.brain\""), "%s", out);
    cr_expect(remove("maps/a.tmx") == 0 && remove("maps") == 0);
}

Test(level_command, names_stay_text_in_json_and_on_the_terminal) {
    write_map(HOSTILE, HOSTILE);
    const char *out = expect(ACTIONCTL("level", "map.json", "--json"), 0, NULL).out;
    expect_no_controls(out);
    json_t *found = json_loads(out, 0, NULL);
    json_t *name = json_loads("\"" HOSTILE "\"", JSON_DECODE_ANY, NULL);
    cr_expect(json_equal(
        json_object_get(json_array_get(json_object_get(found, "layers"), 0), "name"), name));
    cr_expect(json_equal(
        json_object_get(json_array_get(json_object_get(found, "objects"), 1), "name"), name));
    json_decref(found);
    json_decref(name);
    expect_no_controls(expect(ACTIONCTL("level", "map.json"), 0, NULL).out);

    write_text("bad.json", "{\"type\":\"map\",\"orientation\":\"" HOSTILE "\"}");
    const char *message = expect(ACTIONCTL("level", "bad.json"), 1, "bad.json:1:29: error:").err;
    expect_no_controls(message);
    cr_expect_str_empty(from_line(message, 1));
}

static void XMLCALL list_element(void *user, const XML_Char *name, const XML_Char **attributes) {
    (void)attributes;
    char *list = user;
    (void)snprintf(list + strlen(list), 256 - strlen(list), "%s ", name);
}

Test(level_command, the_picture_has_each_shape_and_no_markup_from_the_map) {
    write_map(HOSTILE, HOSTILE);
    expect(ACTIONCTL("level", "map.json", "--svg", "map.svg"), 0, NULL);
    size_t size = 0;
    char *svg = read_file("map.svg", &size);
    char elements[256] = "";
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, elements);
    XML_SetStartElementHandler(parser, list_element);
    cr_expect_eq(XML_Parse(parser, svg, (int)size, true), XML_STATUS_OK);
    cr_expect_str_eq(elements, "svg g rect polygon title polygon title path title ");
    cr_expect_not_null(strstr(svg, "points=\"0,0 2,0 2,1 0,1\""));
    XML_ParserFree(parser);
    free(svg);
}

Test(level_command, the_picture_never_overwrites_a_map_and_a_failed_write_is_an_error) {
    write_map("Ground", "key");
    expect(ACTIONCTL("level", "map.json", "--svg", "./map.json"), 1, "--svg");
    write_text("notes.txt", "mine");
    expect(ACTIONCTL("level", "map.json", "--svg", "notes.txt"), 1, "--svg");
    expect(ACTIONCTL("level", "map.json", "--svg", "no/such.svg"), 1, "no/such.svg");
}

// A level: a Tiled map or an LDtk level, turned into collision shapes, objects and tiles to draw.
//
// One tile is one metre, y is up, and the origin is the bottom left corner of the map's declared
// rectangle. A level is immutable. Every pointer that it gives lasts until it is destroyed, and its
// strings are UTF-8 and never NULL. Later versions may append fields to the structs that it gives,
// so ask for each by its index, and never step from one to the next. Any number of threads may load
// levels, or read one, at once.
//
// A game with its own loop puts a level into a world with actl_level_add_to_world, or into other
// physics with actl_level_shape_at. It draws with actl_level_visit_tiles: pass each tile to
// actl_level_animate_tile, and draw those that are marked `foreground` after the characters.
//
// Each of these limits counts over a map and all the files that it names. Past one, the load fails
// with a message that names it.
//   Files                                            4,096, with 110,000,000 bytes in all
//   Cells, over all layers                           50,000,000
//   Unpacked data                                    4 bytes for each cell that its layer declares
//   Distance from the origin                         1,000,000 tiles
//   Nesting                                          1,000 levels
//   References inside references, as in a cycle      16
//   Declared XML entities                            None
//   XML elements and attributes, without cells       2,000,000
//   JSON values, without cells                       16,000,000
//   Layers                                           10,000
//   Tilesets, entity definitions and classes         4,096
//   Materials                                        255
//   Objects                                          250,000
//   Kinds of tile and their frames                   250,000
//   Properties                                       1,000,000
//   Points                                           10,000 in an outline, and 2,000,000 in all
//   Convex pieces of outlines                        500,000, cut in 100,000,000 steps
//   Collision shapes, after equal tiles are merged   12,000,000
// Past 250,000 copies of repeated LDtk pictures, the pictures are stretched instead.
#ifndef ACTIONCTL_LEVEL_H
#define ACTIONCTL_LEVEL_H

#include <actionctl/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct actl_level actl_level;

/// What a part of a map does in the game.
typedef enum actl_role {
    ACTL_ROLE_NONE = 0, ///< Scenery, or the game's own business. As an override: ignore it.
    ACTL_ROLE_SOLID = 1,
    ACTL_ROLE_ONEWAY = 2,
    ACTL_ROLE_LADDER = 3,
    ACTL_ROLE_HAZARD = 4,
    ACTL_ROLE_WATER = 5,
    ACTL_ROLE_SPRING = 6,
    ACTL_ROLE_PICKUP = 7,
    ACTL_ROLE_TRIGGER = 8,
    ACTL_ROLE_CHECKPOINT = 9,
    ACTL_ROLE_GOAL = 10,
    ACTL_ROLE_CRATE = 11,
    ACTL_ROLE_SPAWN = 12, ///< It makes no shape.
} actl_role;

enum { ACTL_ROLE_COUNT = ACTL_ROLE_SPAWN + 1 }; ///< Every role is below this.

/// The class that gives a role, such as "oneway"; "none" for ACTL_ROLE_NONE or an unknown value.
ACTL_API const char *actl_role_name(actl_role role);

/// Gives a role to part of a map, whatever its names suggest. Of two that match, the later wins.
typedef struct actl_role_override {
    actl_role role;
    /// layer:NAME, class:NAME, name:NAME, prop:KEY[=VALUE], gid:A[-B] or int:VALUE.
    const char *selector;
} actl_role_override;

/// Checks that an override's selector is well formed. A program can so refuse a faulty flag before
/// it loads.
ACTL_API actl_result actl_level_check_selector(const char *selector, actl_error *error);

/// Gives the bytes of a file, which must last until the load returns; or NULL if there is none. It
/// is called only during the load, also for the files that the properties `brain`, `moveset` and
/// `script` name.
typedef const void *actl_level_read_fn(const char *path, size_t *length, void *user);

typedef struct actl_level_desc {
    size_t size;
    /// The map's file. Tilesets, templates and external levels are found from its folder. With
    /// `data` it may be NULL, and is not itself read.
    const char *path;
    const void *data; ///< The map in memory. The content tells the format, not the extension.
    size_t data_size;
    /// The room to start in: an LDtk level as NAME or WORLD/NAME, or a map of a Tiled world. NULL
    /// takes the first that has a spawn, or else the first.
    const char *level_name;
    const actl_role_override *overrides;
    size_t override_count;
    /// Replaces the file system, for a game that packs its files or does not trust a map. A Tiled
    /// project is then found only through the map's property `tiled-project`.
    actl_level_read_fn *read;
    actl_report_fn *report;   ///< Hears of each warning, and of the error.
    void *user;               ///< For `read` and `report`.
    actl_allocator allocator; ///< It serves all but the working memory of expat and zstd.
    bool single_room;         ///< Loads no other room, so edges and doors lead nowhere.
} actl_level_desc;

/// Loads a map, its other rooms (see rooms.h) and the files that they name; NULL on failure.
/// Nothing of `desc` is kept.
ACTL_API actl_level *actl_level_load(const actl_level_desc *desc, actl_error *error);

/// Frees a level, which may be NULL.
ACTL_API void actl_level_destroy(actl_level *level);

/// A custom property. A member of a Tiled class or an LDtk array is named "outer.inner" or
/// "outer.0". Tiled's class defaults are included. An LDtk point is "name.x" and "name.y", in
/// metres, and an entity's tag is `true`.
typedef struct actl_level_property {
    const char *name;
    /// Every value has one: "true", "2.5". A path of Tiled's type `file` counts from the map's
    /// folder, also when a template or a tileset holds it.
    const char *text;
    double number;    ///< If is_number. `true` is 1 and `false` is 0.
    bool is_number;   ///< Also for a string that holds just a number.
    const char *file; ///< Where it is written, for messages: the map, a template or a tileset.
    int32_t line, column;
} actl_level_property;

typedef struct actl_level_properties actl_level_properties;

/// How many properties a set has.
ACTL_API size_t actl_level_property_count(const actl_level_properties *properties);

/// A property by index, in the order of their names; NULL past the end.
ACTL_API const actl_level_property *actl_level_property_at(const actl_level_properties *properties,
                                                           size_t index);

/// Finds a property by name, in any letter case and without spaces around it; or NULL.
ACTL_API const actl_level_property *
actl_level_property_find(const actl_level_properties *properties, const char *name);

/// A property's text, or `fallback` if there is no such property.
ACTL_API const char *actl_level_text(const actl_level_properties *properties, const char *name,
                                     const char *fallback);

/// A property's number, or `fallback` if there is no such property or it is no number.
ACTL_API double actl_level_number(const actl_level_properties *properties, const char *name,
                                  double fallback);

typedef struct actl_level_info {
    const char *path;   ///< As it was given, or "".
    const char *folder; ///< Of the file that was loaded, with its slash. Prefix it to a file name.
    const char *name;   ///< The LDtk level's identifier, a Tiled room's name, or "".
    actl_vec2 size;     ///< Of the declared rectangle.
    actl_vec2 min, max; ///< Around that rectangle, and every shape wherever it moves.
    actl_vec2 tile_pixels; ///< Pixels to a metre, across and down.
    actl_vec2 spawn;       ///< The feet. Without a spawn object, a place to stand.
    int32_t spawn_object;  ///< Its index, or -1 if the map has none or a tile marks the start.
    uint32_t background;   ///< 0xAARRGGBB, or 0 if the map gives no colour.
    uint64_t hash;         ///< Of the shapes, objects, properties and spawn; not of paths or art.
    const actl_level_properties *properties; ///< The map's own.
    size_t shape_count, object_count, layer_count, image_count, material_count, guess_count;
    size_t level_count; ///< In the LDtk project or the Tiled world; 0 for a Tiled map.
    /// The `iid` of the LDtk level and of its project. "" for a Tiled map, and where an old project
    /// has none.
    const char *editor_id, *project_id;
    /// One line to show to the user: what collides, and what looks meant for play but got no role,
    /// with the flag that would give it one. It is "" if nothing was guessed or left out.
    const char *summary;
} actl_level_info;

/// A level's size, its spawn, its own properties, and how many it has of each thing.
ACTL_API const actl_level_info *actl_level_get_info(const actl_level *level);

/// The path of a file that the level is made from, by index; NULL past the end. They are the map,
/// the files that the loader read for it, and then its images. A path may come more than once.
ACTL_API const char *actl_level_source_at(const actl_level *level, size_t index);

enum {
    ACTL_LEVEL_MAX_POINTS = 8,
    ACTL_DEFAULT_SPRING_SPEED = 18, ///< In m/s.
};

/// A convex piece of the level. Equal tiles that touch are merged into boxes, except for pickups,
/// crates and breakable tiles. A concave object is several shapes, which have consecutive indexes.
/// A polyline is a thin shape for each segment.
typedef struct actl_level_shape {
    actl_role role;
    int32_t object; ///< The object that it comes from, or -1 for tiles.
    int32_t layer;
    int32_t point_count;     ///< 3 to ACTL_LEVEL_MAX_POINTS.
    const actl_vec2 *points; ///< Counter-clockwise, where they are before tick 0.
    actl_vec2 min, max;      ///< Around the points.
    bool is_box;             ///< It is exactly min to max.
    uint16_t material;       ///< From the property `material`; 0 for none.
    float conveyor;          ///< The property `conveyor`: its surface's speed toward +x, in m/s.
    float speed;             ///< A spring's property `speed`, in m/s.
    actl_vec2 travel;        ///< The properties `dx` and `dy` of an object that moves.
    uint32_t travel_ticks;   ///< For one leg, there or back; 0 if it stands still.
    uint32_t pause_ticks;    ///< The property `pause`: how long it waits at each end.
    float damage;   ///< A hazard's property `damage`. Zero kills outright, and negative means none.
    bool waits;     ///< Its property `moving` is false, so it travels only once it is started.
    bool breakable; ///< A hitbox or a projectile removes it.
} actl_level_shape;

/// A collision shape by index; NULL past the end.
ACTL_API const actl_level_shape *actl_level_shape_at(const actl_level *level, size_t index);

/// What one of a level's shapes has become in a world.
typedef struct actl_world_ids {
    actl_shape_id shape;
    actl_shape_id top; ///< The one-way platform on top of a ladder, or 0.
} actl_world_ids;

/// Puts a level's shapes into a world, for a game with its own loop. They keep their materials,
/// conveyors and travel, each ladder gets a top to stand on, and an object whose property `enabled`
/// is false is switched off. A shape's tag is 1 more than its index; the shapes of one object that
/// have the same role share the tag of the first. `ids` may be NULL, or has room for shape_count
/// entries. After an error the world may hold some of the shapes.
ACTL_API actl_result actl_level_add_to_world(const actl_level *level, actl_world *world,
                                             actl_world_ids *ids, actl_error *error);

/// A material's name, in lower case. They are numbered from 1 to material_count; NULL for any
/// other.
ACTL_API const char *actl_level_material_name(const actl_level *level, uint16_t material);

/// A Tiled object or an LDtk entity, with what it inherits from its template and its tile.
typedef struct actl_level_object {
    const char *name;
    const char *class_name; ///< As written; an LDtk entity's identifier.
    uint32_t id;            ///< Tiled's, which properties of type `object` hold; 0 in LDtk.
    actl_role role;
    int32_t layer;
    actl_vec2 position; ///< The middle of the bottom of min to max: where to put feet.
    actl_vec2 min, max;
    /// Its outline as drawn, which may be concave: one point for a point, a path for a polyline.
    const actl_vec2 *points;
    size_t point_count;
    bool closed;  ///< The last point joins the first.
    bool visible; ///< It and its layer are.
    size_t first_shape, shape_count;
    const actl_level_properties *properties;
    /// The id that its editor gave it, which no edit changes: Tiled's id in decimal, or LDtk's
    /// `iid`. It is "" in an old map that has none. Only a map that was edited by hand has two
    /// alike.
    const char *editor_id;
    const char *file; ///< Where it is written, for messages.
    int32_t line, column;
} actl_level_object;

/// An object by index, in the file's order; NULL past the end.
ACTL_API const actl_level_object *actl_level_object_at(const actl_level *level, size_t index);

/// The first object with exactly a given name, or NULL.
ACTL_API const actl_level_object *actl_level_object_find(const actl_level *level, const char *name);

/// Whether an object is of a class, in any letter case and without spaces around it.
ACTL_API bool actl_level_object_is(const actl_level_object *object, const char *class_name);

/// Layers are in the file's order, with groups flattened and image layers left out.
typedef struct actl_level_layer {
    const char *name;
    const char *group; ///< The innermost group's name, or "".
    const char *kind;  ///< "tile" or "object"; in LDtk "intgrid", "entity", "tile" or "autolayer".
    size_t count;      ///< Of objects, or of distinct occupied cells.
    bool visible;
    bool has_pictures;           ///< Some of it is drawn.
    bool scenery;                ///< It has parallax, or is named as a background or a decoration.
    actl_vec2 origin, cell_size; ///< Its grid in metres: a corner of a cell, and a cell's size.
    const actl_level_properties *properties;
} actl_level_layer;

/// A layer by index; NULL past the end.
ACTL_API const actl_level_layer *actl_level_layer_at(const actl_level *level, size_t index);

/// What was taken for what, and why.
typedef struct actl_level_guess {
    actl_role role;
    int32_t layer;      ///< -1 for a spawn that the map does not give.
    size_t count;       ///< Of cells or objects.
    const char *reason; ///< Such as "the layer's name 'Ground'".
} actl_level_guess;

/// A guess at a role by index, in the order of their layers; NULL past the end.
ACTL_API const actl_level_guess *actl_level_guess_at(const actl_level *level, size_t index);

/// The name of a level of the project or world, as `level_name` takes it; NULL past the end.
ACTL_API const char *actl_level_name_at(const actl_level *level, size_t index);

/// A picture that tiles are cut from. It may not exist: the loader opens only that of an image
/// layer whose size the map does not give.
typedef struct actl_level_image {
    const char *path;     ///< Ready to open: the folder of the file that named it is prefixed.
    uint32_t transparent; ///< The colour to leave out, as 0xFFRRGGBB; or 0.
} actl_level_image;

/// An image by index; NULL past the end.
ACTL_API const actl_level_image *actl_level_image_at(const actl_level *level, size_t index);

typedef struct actl_level_animation actl_level_animation;

/// A rectangle of an image, and where it goes: a tile, a tile object or an image layer.
typedef struct actl_level_tile {
    int32_t image;
    int32_t x, y, width, height; ///< In the image's pixels, y down.
    /// Where that rectangle's top left, top right, bottom right and bottom left corners go, in
    /// metres. Flips, rotation, offsets and parallax are applied.
    actl_vec2 corners[4];
    uint32_t tint;  ///< 0xAARRGGBB to multiply by, opacity included.
    int32_t layer;  ///< -1 for an image layer.
    actl_vec2 cell; ///< The middle of its cell in a tile layer, or else of its corners.
    int32_t object; ///< The object that it shows, or -1: so a game can move or hide it.
    /// Its layer belongs in front of the characters.
    bool foreground;
    const actl_level_animation *animation; ///< NULL for a still tile.
} actl_level_tile;

/// Gives an animated tile the image and the rectangle of the frame that shows after `seconds`. It
/// does not change the corners, and does nothing to a still tile.
ACTL_API void actl_level_animate_tile(actl_level_tile *tile, double seconds);

/// `tile` lasts for the call.
typedef void actl_level_tile_fn(const actl_level_tile *tile, void *user);

/// Calls `visit` for each visible tile that meets the view from `min` to `max`, back to front.
/// It allocates nothing. Parallax follows the view's centre.
ACTL_API void actl_level_visit_tiles(const actl_level *level, actl_vec2 min, actl_vec2 max,
                                     actl_level_tile_fn *visit, void *user);

#ifdef __cplusplus
}
#endif

#endif

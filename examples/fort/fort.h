// Hold the fort: build towers, and keep the keep standing until time is up. What each unit does is
// in brains/, the words of those brains are in words.c, and the rules are in fort.c.
#ifndef FORT_H
#define FORT_H

#include <actionctl/brain.h>

enum {
    FIELD_WIDTH = 32, ///< In cells, as are all lengths here.
    FIELD_HEIGHT = 22,
    MAX_UNITS = 256,
    TICKS_PER_SECOND = 60,
    SIEGE_TICKS = 90 * TICKS_PER_SECOND,
};

typedef enum unit_kind {
    RIFLE,
    MORTAR,
    WORKSHOP,
    REPAIRER,
    KEEP,
    GUNNER,
    GRENADIER,
    KINDS
} unit_kind;

typedef struct kind_info {
    const char *name;
    const char *brain;
    int coins; ///< What it costs to build, or what destroying it earns.
    float life;
    float speed; ///< Cells a tick. A tower has none.
    float range;
    float damage;   ///< Of a shot, or what a tick of repair gives back.
    float splash;   ///< The blast's radius; 0 for a weapon that hits only its target.
    float accuracy; ///< The share of such single shots that hit.
    int reload_ticks;
    float importance; ///< How much the other side wants it gone.
    bool hostile;
} kind_info;

extern const kind_info kinds[KINDS];

typedef struct unit {
    uint32_t id; ///< 0 for an empty slot. Never reused, so a lost target stays lost.
    unit_kind kind;
    actl_vec2 position;
    float life;
    uint32_t target;
    int loaded_tick;
    int flash_tick;     ///< When it last fired or exploded,
    actl_vec2 flash_at; ///< and where that struck.
    bool mending;
    actl_agent agent;
} unit;

typedef enum outcome { UNDECIDED, WON, LOST } outcome;

typedef struct fort {
    actl_brain *const *brains; ///< By kind. All the units of a kind share one.
    unit units[MAX_UNITS];
    uint32_t last_id, keep;
    uint64_t seed;
    int tick, coins, kills, repair_ticks;
    outcome outcome;
} fort;

/// The user pointer of a brain's step.
typedef struct turn {
    fort *game;
    unit *self;
} turn;

/// Prints what is wrong and returns false if a brain does not load.
bool load_brains(const char *folder, actl_brain *brains[KINDS]);
void destroy_brains(actl_brain *brains[KINDS]);

void fort_start(fort *game, actl_brain *const brains[KINDS], uint64_t seed);
void fort_step(fort *game);

/// Whether the player could build there now: on a free cell of the fort, and with enough coins.
bool fort_can_build(const fort *game, unit_kind kind, int x, int y);
bool fort_build(fort *game, unit_kind kind, int x, int y);

bool in_fort(actl_vec2 point);
float distance(actl_vec2 a, actl_vec2 b);

/// From 0 up to 1.
float fort_random(fort *game);

/// False if there is no room.
bool fort_add(fort *game, unit_kind kind, actl_vec2 position);

/// The slot of a unit that is alive, or -1.
int fort_find(const fort *game, uint32_t id);

/// Plays the part of a good player, for one tick.
void build_well(fort *game);

#endif

// The words that map makers use. The same table serves every place where a name can stand.
#include "roles/words.h"

/// A word also matches in parts: "oneway" matches "one way" and "OneWay".
static const word_group groups[] = {
    {WORD_COLLISION, .words =
                         "collision collide collider collidable collideable colliding colision "
                         "hitbox physic colisione colisión colisao colisão colisoe colisor "
                         "collisioni kollision geom geometry"},
    {WORD_SOLID, .words = "solid blocked blocking blocker impassable obstacle solide solido"},
    {WORD_GROUND, .words = "ground terrain wall floor ceiling land block brick dirt pipe bound "
                           "boundary boundaries barrier suelo terreno piso "
                           "pared parede muro chao chão boden mur"},
    {WORD_GROUND | WORD_BREAKABLE, .words = "breakable destructible destroyable"},
    {WORD_SLOPE, .words = "slope sloped ramp incline"},
    {WORD_PLATFORM, .words = "platform movingplatform ledge plateform plateforme plataforma "
                             "plattform plattformen piattaforme"},
    {WORD_UNKNOWN, .alone = WORD_PLATFORM, .words = "lift elevator"},
    {WORD_ONEWAY, .words = "oneway onewayplatform onesided jumpthrough jumpthru dropthrough "
                           "passthrough passthru fallthrough semisolid semiplatform shelf shelves"},
    {WORD_LADDER, .words = "ladder climbable climb echelle échelle escalera escada leiter"},
    {WORD_HAZARD,
     .words = "hazard hazardous spike spiked spiky trap kill killer killing death "
              "deadly lethal fatal lava magma acid danger dangerous deadzone "
              "donttouch saw sawblade buzzsaw thorn hurt harm harmful damage crusher landmine "
              "pincho trampa muerte espinho armadilha piege piège stachel stacheln"},
    {WORD_UNKNOWN, .alone = WORD_HAZARD,
     .words = "fire flame laser blade poison toxic pit abyss dead die"},
    {WORD_WATER, .words = "water swim swimmable agua água eau wasser"},
    {WORD_SPRING, .words = "spring trampoline jumppad bouncepad launchpad springboard bouncer"},
    {WORD_PICKUP, .words = "pickup coin gem diamond collectible collectable powerup moneda moeda"},
    {WORD_UNKNOWN, .alone = WORD_PICKUP,
     .words = "star heart fruit apple cherry cherries banana potion treasure jewel money"},
    {WORD_THING, .alone = WORD_PICKUP, .words = "key item"},
    {WORD_CHECKPOINT, .words = "checkpoint respawn savepoint"},
    {WORD_GOAL,
     .words = "goal finish levelend endlevel nextlevel exitdoor endflag flagpole victory"},
    {WORD_UNKNOWN, .alone = WORD_GOAL, .words = "end win flag trophy"},
    {WORD_THING, .alone = WORD_GOAL, .words = "exit"},
    {WORD_CRATE, .words = "crate pushable pushblock"},
    {WORD_TRIGGER, .words = "trigger"},
    {WORD_PLAYER, .words = "player hero mainplayer jugador jogador joueur spieler"},
    {WORD_SPAWN, .words = "spawn start starting entrance"},

    {WORD_THING, .perhaps = WORD_HAZARD,
     .words = "enemy enemies monster mob boss goomba koopa turtle slime goblin skeleton zombie "
              "enemigo inimigo ennemi gegner"},
    {WORD_THING, .perhaps = WORD_TRIGGER,
     .words = "door chest portal teleport teleporter npc sign dialog dialogue lever"},
    {WORD_THING, .perhaps = WORD_SCENERY,
     .words = "camera patrol route waypoint text sound music torch ui hud"},
    {WORD_UNKNOWN, .perhaps = WORD_SCENERY, .words = "view place room region marker label"},
    {WORD_UNKNOWN, .perhaps = WORD_HAZARD, .words = "mine bomb cactus"},
    {WORD_UNKNOWN, .perhaps = WORD_LADDER, .words = "vine rope chain stair"},
    {WORD_UNKNOWN, .perhaps = WORD_SPRING, .words = "bounce bouncy jump jumper"},
    {WORD_PATH, .words = "path movement track"},
    {WORD_SCENERY, .words = "background backdrop back bg behind deco decor decoration decorative "
                            "decal detail parallax sky cloud shadow shading light lighting "
                            "far scenery foliage prop air empty fondo fond fundo hintergrund"},
    {WORD_UNKNOWN | WORD_MATERIAL, .alone = WORD_SCENERY, .words = "tree plant bush flower"},
    {WORD_UNKNOWN | WORD_MATERIAL,
     .words = "grass stone rock sand ice snow mud metal wood earth soil box conveyor"},
    {WORD_PASSABLE, .words = "sensor nocollide nocollision noncolliding noncollidable nonsolid "
                             "notsolid passable fake"},
    {WORD_MAIN, .words = "main middle mid midground level world map stage base"},
    {WORD_MAIN, .perhaps = WORD_FRONT, .words = "foreground fg"},
    {WORD_SCENERY, .perhaps = WORD_FRONT, .words = "overlay"},
    {WORD_UNKNOWN, .perhaps = WORD_FRONT, .words = "front above"},
    {WORD_UNKNOWN | WORD_LEFT, .words = "left down"},
    {WORD_KIND, .words = "type kind class role category tag"},
    {WORD_UNKNOWN | WORD_REFERENCE,
     .words = "target next to from destination link follow owner parent contain content drop loot "
              "reward give require need on material footstep theme biome season script scenario "
              "brain moveset event message comment note iid"},
    {WORD_FILLER, .words = "is has can tile layer object entity point pos position zone area body "
                           "red green blue yellow gold silver"},
};

const word_group *actli_word_group_at(size_t index) {
    return index < ACTLI_COUNT(groups) ? &groups[index] : NULL;
}

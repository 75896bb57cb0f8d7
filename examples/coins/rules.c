// A system that counts coins. The stage saves the purse, so there is no save code here.
#include "rules.h"

static void take_coin(const actl_system_context *context, const actl_stage_touch *touch) {
    purse *own = context->state;
    own->coins += touch->role == ACTL_ROLE_PICKUP;
}

static const actl_field fields[] = {ACTL_FIELD(purse, coins, ACTL_FIELD_INT32)};
static const actl_system_desc purse_system = {
    .name = "purse", .state = {sizeof(purse), fields, 1}, .touched = take_coin};

void describe_game(actl_stage_desc *desc) {
    desc->moveset_beside_map = "leaper.actl";
    desc->systems = &purse_system;
    desc->system_count = 1;
}

ACTL_GAME(describe_game);

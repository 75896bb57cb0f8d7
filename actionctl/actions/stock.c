// The table of stock movesets and behaviours.
#include "stock.h"

#include "basic/basic.h"
#include "hero/hero.h"

#include <stdio.h>
#include <string.h>

const actl_behaviour_desc *actli_stock_behaviour(size_t index) {
    static const actl_behaviour_desc *const basic[] = {
        &actli_basic_idle, &actli_basic_run,  &actli_basic_rise,   &actli_basic_fall,
        &actli_basic_jump, &actli_basic_drop, &actli_basic_attack, &actli_basic_hurt};
    const size_t count = sizeof basic / sizeof *basic;
    return index < count ? basic[index] : actli_hero_behaviour(index - count);
}

actl_moveset *actl_moveset_stock(const char *name, const actl_allocator *allocator,
                                 actl_error *error) {
    name = name ? name : "";
    if (!strcmp(name, "basic")) {
        return actli_basic_create(allocator, error);
    }
    if (!strcmp(name, "hero")) {
        return actli_hero_create(allocator, error);
    }
    if (!strcmp(name, "precision")) {
        return actli_precision_create(allocator, error);
    }
    if (error) {
        *error = (actl_error){.code = ACTL_ERROR_NOT_FOUND};
        snprintf(error->message, sizeof error->message,
                 "unknown stock moveset '%.200s': there are basic, hero and precision", name);
    }
    return NULL;
}

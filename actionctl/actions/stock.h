// The stock behaviours, which any moveset may name.
#ifndef ACTLI_STOCK_H
#define ACTLI_STOCK_H

#include <actionctl/action.h>

/// One by one; NULL past the last.
const actl_behaviour_desc *actli_stock_behaviour(size_t index);

#endif

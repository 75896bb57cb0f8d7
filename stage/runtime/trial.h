#include "runtime/system.h"

// What the files of `actionctl check` share.
#ifndef CHECK_H
#define CHECK_H

#include "prover/prover.h"
#include "tool.h"

/// `place` has the file, and the line and excerpt if there are any.
void check_print_finding(const finding *found, const char *moveset, actl_error place);
void check_print_finding_json(const finding *found, const char *moveset, actl_error place);

#endif

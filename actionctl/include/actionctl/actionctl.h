// The core of actionctl, which needs only libc. base.h has the rules that the whole API follows.
#ifndef ACTIONCTL_ACTIONCTL_H
#define ACTIONCTL_ACTIONCTL_H

#include <actionctl/brain.h>
#include <actionctl/controller.h>
#include <actionctl/explain.h>
#include <actionctl/language.h>
#include <actionctl/runner.h>

#endif

#include <actionctl/base.h>

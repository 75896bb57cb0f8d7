#include <actionctl/navigation.h>
#define actli_belt_aim actl_belt_aim
#define actli_belt_passes actl_belt_passes

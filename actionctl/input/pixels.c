// Between metres with y up and pixels with y down.
#include <actionctl/motion.h>

actl_vec2 actl_to_pixels(actl_vec2 metres, float pixels_per_metre, float height) {
    return (actl_vec2){metres.x * pixels_per_metre, (height - metres.y) * pixels_per_metre};
}

actl_vec2 actl_from_pixels(actl_vec2 pixels, float pixels_per_metre, float height) {
    return (actl_vec2){pixels.x / pixels_per_metre, height - pixels.y / pixels_per_metre};
}

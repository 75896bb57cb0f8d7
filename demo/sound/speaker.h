// The audio device, which plays the synthesiser on a thread of its own.
#ifndef DEMO_SPEAKER_H
#define DEMO_SPEAKER_H

#include "sound/synth.h"

#include <SDL.h>

/// Starts zeroed, and must not move while it is open. Without a device it stays silent.
typedef struct speaker {
    SDL_AudioDeviceID device;
    bool is_on; ///< Something reads the synthesiser's samples.
    synth synth;
} speaker;

/// False, with SDL's error set, if there is no device.
bool speaker_open(speaker *speaker);
void speaker_close(speaker *speaker);

/// Starts these tones together, each at `loudness` times its volume.
void speaker_play(speaker *speaker, const tone *tones, size_t count, float loudness, float pan);

void speaker_toggle_mute(speaker *speaker);

#endif

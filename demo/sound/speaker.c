#include "sound/speaker.h"

enum { BUFFER_FRAMES = 512 };

static void fill(void *synth, Uint8 *stream, int bytes) {
    synth_render(synth, (void *)stream, (size_t)bytes / (CHANNELS * sizeof(float)));
}

bool speaker_open(speaker *speaker) {
    // SDL converts the samples to whatever the device takes.
    const SDL_AudioSpec format = {.freq = SAMPLE_RATE,
                                  .format = AUDIO_F32SYS,
                                  .channels = CHANNELS,
                                  .samples = BUFFER_FRAMES,
                                  .callback = fill,
                                  .userdata = &speaker->synth};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    }
    speaker->is_on = speaker->device != 0;
    if (speaker->is_on) {
        SDL_PauseAudioDevice(speaker->device, 0);
    }
    return speaker->is_on;
}

void speaker_close(speaker *speaker) {
    if (speaker->device) {
        SDL_CloseAudioDevice(speaker->device);
    }
}

void speaker_play(speaker *speaker, const tone *tones, size_t count, float loudness, float pan) {
    SDL_LockAudioDevice(speaker->device);
    for (size_t i = 0; speaker->is_on && i < count; i++) {
        tone quieter = tones[i];
        quieter.volume *= loudness;
        synth_play(&speaker->synth, quieter, pan);
    }
    SDL_UnlockAudioDevice(speaker->device);
}

void speaker_toggle_mute(speaker *speaker) {
    SDL_LockAudioDevice(speaker->device);
    speaker->synth.muted = !speaker->synth.muted;
    SDL_UnlockAudioDevice(speaker->device);
}

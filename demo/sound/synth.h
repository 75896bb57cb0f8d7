// A small synthesiser: it mixes short tones into stereo samples. It knows no device and no game.
#ifndef DEMO_SYNTH_H
#define DEMO_SYNTH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SAMPLE_RATE = 44100, CHANNELS = 2, MAX_VOICES = 32 };

typedef enum waveform {
    WAVE_SINE,
    WAVE_REED,  ///< A square wave with only its first three partials.
    WAVE_BELL,  ///< A sine with an overtone that is no harmonic.
    WAVE_NOISE, ///< Its pitch says how bright it is.
} waveform;

/// A note that slides from one pitch to another as it dies away.
typedef struct tone {
    waveform waveform;
    float from_hertz, to_hertz;
    float seconds;
    float volume; ///< From 0 to 1.
    float delay_seconds;
} tone;

typedef struct voice {
    tone tone;
    float gains[CHANNELS];
    int32_t age, length; ///< In samples. The age is negative during the delay.
    double turns;        ///< Of the wave, so far.
} voice;

/// Starts zeroed.
typedef struct synth {
    voice voices[MAX_VOICES];
    size_t voice_count;
    bool muted;
    float silence; ///< From 0 to 1. It follows `muted` gradually, since a step would click.
} synth;

/// `pan` is from -1, left, to 1. With no voice free it does nothing, as cutting one off would
/// click.
void synth_play(synth *synth, tone tone, float pan);

/// Writes the next frames, each a left and a right sample between -1 and 1.
void synth_render(synth *synth, float *samples, size_t frames);

#endif

#include "sound/synth.h"

#include "paint/geometry.h"

static const float ATTACK_SECONDS = 0.004f;
static const float MUTE_SECONDS = 0.02f;

void synth_play(synth *synth, tone tone, float pan) {
    if (synth->voice_count < MAX_VOICES && !synth->muted) {
        const vec2 gains = polar((clamp(pan, -1, 1) + 1) * TURN / 8, tone.volume);
        synth->voices[synth->voice_count++] =
            (voice){.tone = tone,
                    .gains = {gains.x, gains.y},
                    .age = -(int32_t)(tone.delay_seconds * SAMPLE_RATE),
                    .length = (int32_t)(tone.seconds * SAMPLE_RATE)};
    }
}

static float wave_at(waveform waveform, double turns) {
    const int32_t whole = (int32_t)turns;
    const float part = (float)(turns - whole);
    const float angle = TURN * part;
    switch (waveform) {
    case WAVE_REED:
        return sinf(angle) + sinf(3 * angle) / 3 + sinf(5 * angle) / 5;
    case WAVE_BELL:
        return 0.75f * sinf(angle) + 0.25f * sinf(TURN * (float)fmod(2.76 * turns, 1));
    case WAVE_NOISE:
        return 2 * blend(noise(whole, 0), noise(whole + 1, 0), part) - 1;
    default:
        return sinf(angle);
    }
}

// Each voice starts and ends at zero.
static float next_sample(voice *voice) {
    const tone *tone = &voice->tone;
    if (voice->age++ < 0) {
        return 0;
    }
    const float share = (float)voice->age / (float)voice->length;
    const float attack = fminf((float)voice->age / (ATTACK_SECONDS * SAMPLE_RATE), 1);
    voice->turns += tone->from_hertz * powf(tone->to_hertz / tone->from_hertz, share) / SAMPLE_RATE;
    return wave_at(tone->waveform, voice->turns) * attack * (1 - share) * (1 - share);
}

void synth_render(synth *synth, float *samples, size_t frames) {
    const float mute_step = (synth->muted ? 1.0f : -1.0f) / (MUTE_SECONDS * SAMPLE_RATE);
    for (float *frame = samples; frame < samples + frames * CHANNELS; frame += CHANNELS) {
        float sums[CHANNELS] = {0};
        for (size_t i = synth->voice_count; i-- > 0;) {
            voice *voice = &synth->voices[i];
            const float sample = next_sample(voice);
            sums[0] += sample * voice->gains[0];
            sums[1] += sample * voice->gains[1];
            if (voice->age >= voice->length) {
                *voice = synth->voices[--synth->voice_count];
            }
        }
        synth->silence = clamp(synth->silence + mute_step, 0, 1);
        for (int channel = 0; channel < CHANNELS; channel++) {
            // The curve is straight for quiet sums, and bends loud ones short of clipping.
            frame[channel] = 0.9f * tanhf(sums[channel]) * (1 - synth->silence);
        }
    }
}

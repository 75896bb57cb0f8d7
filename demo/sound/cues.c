#include "sound/cues.h"

#include "paint/geometry.h"

#include <string.h>

enum { MAX_TONES = 3 };
static const float FULL_VOLUME_METRES = 8;
static const float SILENT_METRES = 16;

/// The sound of the events that match. A NULL name or detail matches any.
typedef struct cue {
    actl_event_type type;
    const char *name, *detail;
    tone tones[MAX_TONES];
} cue;

// The first row that matches is taken. A tone is a waveform, two pitches, a length, a volume and a
// delay.
// clang-format off
static const cue CUES[] = {
    {ACTL_EVENT_ENTER,      "drop",          NULL,     {{WAVE_NOISE, 900, 400, .08f, .12f, 0}}},
    {ACTL_EVENT_ENTER,      "double_jump",   NULL,     {{WAVE_REED, 440, 880, .14f, .13f, 0},
                                                        {WAVE_NOISE, 3000, 6000, .1f, .06f, 0}}},
    {ACTL_EVENT_ENTER,      NULL,            "jump",   {{WAVE_REED, 260, 560, .14f, .14f, 0}}},
    {ACTL_EVENT_ENTER,      "dash",          NULL,     {{WAVE_NOISE, 7000, 1200, .2f, .24f, 0}}},
    {ACTL_EVENT_ENTER,      "pound_landing", NULL,     {{WAVE_SINE, 130, 40, .3f, .5f, 0},
                                                        {WAVE_NOISE, 1200, 200, .25f, .3f, 0}}},
    {ACTL_EVENT_ENTER,      "swim",          NULL,     {{WAVE_NOISE, 5000, 900, .35f, .2f, 0},
                                                        {WAVE_SINE, 300, 700, .1f, .12f, .05f}}},
    {ACTL_EVENT_ENTER,      "roar",          NULL,     {{WAVE_REED, 140, 70, .6f, .25f, 0},
                                                        {WAVE_NOISE, 700, 300, .5f, .2f, 0}}},
    {ACTL_EVENT_ENTER,      "thrown",        NULL,     {{WAVE_NOISE, 1200, 4000, .16f, .2f, 0}}},
    {ACTL_EVENT_PHASE,      NULL,            "strike", {{WAVE_NOISE, 2500, 8000, .1f, .18f, 0}}},
    {ACTL_EVENT_PHASE,      NULL,            "warn",   {{WAVE_REED, 150, 260, .45f, .12f, 0}}},
    {ACTL_EVENT_LAND,       NULL,            NULL,     {{WAVE_SINE, 150, 60, .09f, .3f, 0},
                                                        {WAVE_NOISE, 900, 400, .06f, .14f, 0}}},
    {ACTL_EVENT_HIT,        NULL,            NULL,     {{WAVE_REED, 300, 90, .18f, .26f, 0},
                                                        {WAVE_NOISE, 4000, 800, .12f, .26f, 0}}},
    {ACTL_EVENT_BLOCK,      NULL,            NULL,     {{WAVE_BELL, 1320, 1300, .4f, .3f, 0},
                                                        {WAVE_NOISE, 9000, 5000, .05f, .2f, 0}}},
    {ACTL_EVENT_STOMP,      NULL,            NULL,     {{WAVE_SINE, 200, 620, .12f, .28f, 0}}},
    {ACTL_EVENT_DEATH,      NULL,            NULL,     {{WAVE_REED, 440, 55, .55f, .22f, 0},
                                                        {WAVE_NOISE, 2500, 300, .4f, .16f, 0}}},
    {ACTL_EVENT_RESPAWN,    NULL,            NULL,     {{WAVE_SINE, 260, 1040, .35f, .2f, 0}}},
    {ACTL_EVENT_BREAK,      NULL,            NULL,     {{WAVE_NOISE, 3000, 500, .3f, .4f, 0},
                                                        {WAVE_SINE, 120, 50, .16f, .3f, 0}}},
    {ACTL_EVENT_PICKUP,     NULL,            NULL,     {{WAVE_BELL, 988, 988, .1f, .16f, 0},
                                                        {WAVE_BELL, 1319, 1319, .3f, .16f, .06f}}},
    {ACTL_EVENT_CHECKPOINT, NULL,            NULL,     {{WAVE_BELL, 523, 523, .4f, .18f, 0},
                                                        {WAVE_BELL, 784, 784, .6f, .18f, .12f}}},
    {ACTL_EVENT_GIVE,       NULL,            NULL,     {{WAVE_BELL, 659, 659, .3f, .16f, 0},
                                                        {WAVE_BELL, 831, 831, .3f, .16f, .09f},
                                                        {WAVE_BELL, 988, 988, .5f, .16f, .18f}}},
    {ACTL_EVENT_SAY,        NULL,            NULL,     {{WAVE_SINE, 520, 580, .06f, .1f, 0},
                                                        {WAVE_SINE, 660, 620, .07f, .1f, .07f}}},
    {ACTL_EVENT_ROOM,       NULL,            NULL,     {{WAVE_SINE, 110, 70, .2f, .3f, 0},
                                                        {WAVE_NOISE, 600, 300, .12f, .15f, 0}}},
    {ACTL_EVENT_EMIT,       "shot",          NULL,     {{WAVE_REED, 900, 300, .12f, .12f, 0}}},
    {ACTL_EVENT_EMIT,       "impact",        NULL,     {{WAVE_NOISE, 2000, 600, .09f, .18f, 0}}},
    {ACTL_EVENT_EMIT,       "bounce",        NULL,     {{WAVE_SINE, 300, 800, .14f, .22f, 0}}},
    {ACTL_EVENT_EMIT,       "shake",         NULL,     {{WAVE_NOISE, 260, 90, .6f, .45f, 0}}},
    {ACTL_EVENT_EMIT,       "charged",       NULL,     {{WAVE_SINE, 600, 1200, .2f, .14f, 0}}},
    {ACTL_EVENT_EMIT,       "healed",        NULL,     {{WAVE_SINE, 523, 523, .3f, .16f, 0},
                                                        {WAVE_SINE, 784, 1047, .45f, .16f, .1f}}},
    {ACTL_EVENT_EMIT,       "lift",          NULL,     {{WAVE_SINE, 160, 300, .12f, .24f, 0}}},
    {ACTL_EVENT_EMIT,       "unlock",        NULL,     {{WAVE_NOISE, 6000, 3000, .04f, .24f, 0},
                                                        {WAVE_BELL, 392, 392, .25f, .2f, .09f}}},
    {ACTL_EVENT_EMIT,       "costume",       NULL,     {{WAVE_NOISE, 1500, 6000, .2f, .14f, 0},
                                                        {WAVE_BELL, 784, 1175, .3f, .14f, .1f}}},
    {ACTL_EVENT_EMIT,       "beacon_lit",    NULL,     {{WAVE_BELL, 523, 523, 1.6f, .2f, 0},
                                                        {WAVE_BELL, 659, 659, 1.6f, .2f, .18f},
                                                        {WAVE_BELL, 784, 784, 2, .2f, .36f}}},
};
// clang-format on

static bool matches(const char *wanted, const char *text) {
    return !wanted || (text && strcmp(wanted, text) == 0);
}

// The index of the event's cue, or the number of cues.
static size_t find_cue(const actl_event *event) {
    size_t i = 0;
    while (i < COUNT_OF(CUES) &&
           !(CUES[i].type == event->type && matches(CUES[i].name, event->name) &&
             matches(CUES[i].detail, event->detail))) {
        i++;
    }
    return i;
}

typedef struct source {
    float loudness, pan;
} source;

static source source_of(const actl_stage *stage, const actl_event *event, vec2 listener) {
    const float loudest_fall_speed = 24;
    actl_actor_info info;
    const bool is_story = event->type == ACTL_EVENT_SAY || event->type == ACTL_EVENT_GIVE;
    if (is_story || !event->actor) {
        return (source){1, 0};
    }
    if (actl_stage_actor(stage, event->actor, &info) != ACTL_OK || info.in_crowd) {
        return (source){0, 0};
    }
    const vec2 away = minus(info.body.position, listener);
    const float nearness = (SILENT_METRES - length_of(away)) / (SILENT_METRES - FULL_VOLUME_METRES);
    float loudness = info.player ? 1 : 0.7f * clamp(nearness, 0, 1);
    if (event->type == ACTL_EVENT_LAND) {
        loudness *= clamp(event->value / loudest_fall_speed, 0, 1);
    }
    return (source){loudness, 0.7f * clamp(away.x / SILENT_METRES, -1, 1)};
}

void cues_tick(speaker *speaker, const actl_stage *stage, actl_vec2 listener) {
    // A cue sounds once a tick, from its loudest source.
    source loudest[COUNT_OF(CUES)] = {{0, 0}};
    const actl_events *events = actl_stage_events(stage);
    for (uint32_t i = 0; speaker->is_on && i < events->count; i++) {
        const size_t index = find_cue(&events->items[i]);
        if (index < COUNT_OF(CUES)) {
            const source heard = source_of(stage, &events->items[i], listener);
            loudest[index] = heard.loudness > loudest[index].loudness ? heard : loudest[index];
        }
    }
    for (size_t i = 0; i < COUNT_OF(CUES); i++) {
        size_t count = 0;
        while (count < MAX_TONES && CUES[i].tones[count].seconds > 0) {
            count++;
        }
        if (loudest[i].loudness > 0) {
            speaker_play(speaker, CUES[i].tones, count, loudest[i].loudness, loudest[i].pan);
        }
    }
}

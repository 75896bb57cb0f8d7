#include "report.h"
#include "reach/ways.h"

#include <actionctl/rooms.h>
#include <math.h>
#include <string.h>

static const char no_proof[] = "Not finding a way is no proof that there is none.";

static void print_object(const actl_finding *finding) {
    printf("the %s", actl_role_name(finding->role));
    if (*finding->name) {
        printf(" '");
        tool_print_text(stdout, finding->name);
        putchar('\'');
    }
}

static bool starts_switched_off(const actl_finding *finding) {
    const actl_level_object *object = actl_level_object_at(finding->room, (size_t)finding->object);
    return object && strcmp(actl_level_text(object->properties, "enabled", ""), "false") == 0;
}

static void print_finding(const audit_report *report, const actl_finding *finding) {
    if (finding->kind == ACTL_FINDING_OBJECT) {
        const char *missed = report->audit->complete ? "not reached" : "undecided";
        printf("%s: ", finding->way < 0 ? missed : "reached");
        print_object(finding);
    } else if (finding->kind == ACTL_FINDING_TRAP && finding->object >= 0) {
        printf("trap: ");
        print_object(finding);
        printf(" fires only once, and no way was found to a goal after it was spent");
    } else if (finding->kind == ACTL_FINDING_TRAP) {
        printf("trap: no way was found to a goal or to a death from the place");
    } else if (finding->kind == ACTL_FINDING_MAP_EDGE) {
        printf("note: a way leaves the map on the %s,", finding->name);
    } else {
        printf("note: a way to a goal skips ");
        print_object(finding);
    }
    const actl_vec2 place = audit_place_of(finding);
    printf(" at %.1f,%.1f", (double)place.x, (double)place.y);
    way_print_room(finding->room);
    if (finding->way < 0 && starts_switched_off(finding)) {
        printf(", which starts switched off");
    }
    if (report->wrote_ways && finding->way >= 0) {
        printf(" (way-%d.txt, --ticks %lu)", (int)finding->way + 1,
               (unsigned long)report->first_tick + finding->ticks);
    }
    putchar('\n');
}

void audit_print_text(const audit_report *report) {
    const actl_audit *audit = report->audit;
    size_t objects = 0;
    size_t reached = 0;
    size_t traps = 0;
    for (size_t i = 0; i < audit->finding_count; i++) {
        const actl_finding *finding = &audit->findings[i];
        const bool is_object = finding->kind == ACTL_FINDING_OBJECT;
        objects += is_object;
        reached += is_object && finding->way >= 0;
        traps += finding->kind == ACTL_FINDING_TRAP;
        if (!is_object || finding->way < 0 || report->wrote_ways) {
            print_finding(report, finding);
        }
    }
    printf("reached %zu of %zu pickups, checkpoints and goals, and found %zu %s\n", reached,
           objects, traps, traps == 1 ? "trap" : "traps");
    if (!audit->complete) {
        printf("The audit used up its budget of %g million ticks before it had tried everything, "
               "so there may be more to reach, and more traps; --budget gives it more.\n",
               (double)report->budget / 1e6);
    }
    printf("%s\n", no_proof);
}

static void print_json_finding(const audit_report *report, const actl_finding *finding) {
    putchar('{');
    if (finding->kind != ACTL_FINDING_TRAP || finding->object >= 0) {
        printf(finding->kind == ACTL_FINDING_MAP_EDGE ? "\"side\":" : "\"name\":");
        tool_json_string(stdout, finding->name);
        putchar(',');
    }
    if (finding->kind == ACTL_FINDING_OBJECT) {
        printf("\"class\":\"%s\",\"reached\":%s,", actl_role_name(finding->role),
               finding->way >= 0 ? "true" : "false");
    }
    const actl_vec2 place = audit_place_of(finding);
    printf("\"x\":");
    tool_json_number(stdout, roundf(place.x * 100) / 100);
    printf(",\"y\":");
    tool_json_number(stdout, roundf(place.y * 100) / 100);
    if (actl_level_room_name(finding->room)) {
        printf(",\"level\":");
        tool_json_string(stdout, actl_level_room_name(finding->room));
    }
    if (report->wrote_ways && finding->way >= 0) {
        printf(",\"way\":\"way-%d.txt\",\"ticks\":%lu", (int)finding->way + 1,
               (unsigned long)report->first_tick + finding->ticks);
    }
    putchar('}');
}

void audit_print_json(const audit_report *report) {
    static const char *const lists[] = {[ACTL_FINDING_OBJECT] = "objects",
                                        [ACTL_FINDING_TRAP] = "traps",
                                        [ACTL_FINDING_MAP_EDGE] = "map_exits",
                                        [ACTL_FINDING_SKIPPED_TRIGGER] = "skipped_triggers"};
    const actl_audit *audit = report->audit;
    putchar('{');
    for (size_t kind = ACTL_FINDING_OBJECT; kind < ACTLI_COUNT(lists); kind++) {
        printf("\"%s\":[", lists[kind]);
        const char *separator = "";
        for (size_t i = 0; i < audit->finding_count; i++) {
            if ((size_t)audit->findings[i].kind == kind) {
                printf("%s", separator);
                print_json_finding(report, &audit->findings[i]);
                separator = ",";
            }
        }
        printf("],");
    }
    printf("\"complete\":%s,\"note\":\"%s\"}\n", audit->complete ? "true" : "false", no_proof);
}

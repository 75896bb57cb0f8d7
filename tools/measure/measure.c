// actionctl measure: the height, distance and time of each move.
#include "measure.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "batch.h"

typedef struct options {
    const char *against, *svg;
    bool json;
} options;

static const actl_measurement *find_move(const actl_measurements *all, const char *action) {
    for (size_t i = 0; all != NULL && i < all->count; i++) {
        if (strcmp(all->moves[i].action, action) == 0) {
            return &all->moves[i];
        }
    }
    return NULL;
}

static void pair_moves(move_table *table, const actl_measurements *moves,
                       const actl_measurements *against) {
    table->measured = moves;
    for (size_t i = 0; i < moves->count; i++) {
        const actl_measurement *move = &moves->moves[i];
        table->rows[table->count++] =
            (move_pair){move->action, move, find_move(against, move->action)};
    }
    for (size_t i = 0; against != NULL && i < against->count; i++) {
        const actl_measurement *move = &against->moves[i];
        if (find_move(moves, move->action) == NULL) {
            table->rows[table->count++] = (move_pair){move->action, NULL, move};
        }
    }
}

static void print_json_figures(const actl_measurement *move) {
    printf("\"height\":");
    tool_json_number(stdout, roundf(move->height * 1000) / 1000);
    printf(",\"distance\":");
    tool_json_number(stdout, roundf(move->distance * 1000) / 1000);
    printf(",\"ticks\":%" PRIu32 ",\"input\":", move->ticks);
    tool_json_string(stdout, move->input);
}

/// Prints the moveset's moves, or else those that only the other one has.
static void print_json_moves(const move_table *table, bool removed) {
    const char *separator = "";
    for (const move_pair *row = table->rows; row < table->rows + table->count; row++) {
        if ((row->move == NULL) != removed) {
            continue;
        }
        printf("%s{\"action\":", separator);
        tool_json_string(stdout, row->action);
        printf(",");
        print_json_figures(removed ? row->against : row->move);
        if (!removed && row->against != NULL) {
            printf(",\"against\":{");
            print_json_figures(row->against);
            printf("}");
        }
        printf("}");
        separator = ",";
    }
}

static void print_json(const move_table *table) {
    printf("{\"moves\":[");
    print_json_moves(table, false);
    if (table->against_name != NULL) {
        printf("],\"removed\":[");
        print_json_moves(table, true);
    }
    printf("],\"left_out\":[");
    for (size_t i = 0; i < table->measured->left_out_count; i++) {
        printf("%s", i > 0 ? "," : "");
        tool_json_string(stdout, table->measured->left_out[i]);
    }
    printf("]}\n");
}

/// With --against, a column for the change follows, which is blank if there is none.
static void print_figure(const move_table *table, int decimals, double value, double other) {
    printf(" %8.*f", decimals, value);
    if (table->against_name != NULL && fabs(value - other) >= 0.005) {
        printf(" %+7.*f", decimals, value - other);
    } else if (table->against_name != NULL) {
        printf("%8s", "");
    }
}

static void print_row(const move_table *table, const move_pair *row, int name_width) {
    printf("%-*s", name_width, row->action);
    if (row->move == NULL) {
        printf("  is gone\n");
        return;
    }
    const actl_measurement *other = row->against != NULL ? row->against : row->move;
    print_figure(table, 2, row->move->height, other->height);
    print_figure(table, 2, row->move->distance, other->distance);
    print_figure(table, 0, row->move->ticks, other->ticks);
    const bool is_new = table->against_name != NULL && row->against == NULL;
    printf("  %s%s\n", row->move->input, is_new ? " (new)" : "");
}

static void print_table(const move_table *table) {
    int name_width = (int)strlen("action");
    for (size_t i = 0; i < table->count; i++) {
        const int width = (int)strlen(table->rows[i].action);
        name_width = width > name_width ? width : name_width;
    }
    const char *change = table->against_name != NULL ? "  change" : "";
    printf("%-*s %8s%s %8s%s %8s%s  input\n", name_width, "action", "height", change, "distance",
           change, "ticks", change);
    for (size_t i = 0; i < table->count; i++) {
        print_row(table, &table->rows[i], name_width);
    }
    const size_t left_out = table->measured->left_out_count;
    for (size_t i = 0; i < left_out; i++) {
        printf("%s%s%s",
               i == 0 ? "Left out, as no press on level ground starts and ends them: " : "",
               table->measured->left_out[i], i + 1 < left_out ? ", " : "\n");
    }
}

static int measure(tool_batch *batch, const char *moveset, const char *svg,
                   actl_measurements **measured) {
    actl_sim *sim = NULL;
    actl_error error;
    int status = tool_batch_open(batch, "--moveset", moveset, &sim);
    if (status == TOOL_OK) {
        const actl_run_file output = {"--svg", svg, ACTL_WRITE_SVG};
        status = tool_status(actl_sim_check_outputs(sim, &output, 1, &error), &error);
    }
    if (status == TOOL_OK) {
        *measured = actl_measurements_create(actl_sim_stage(sim), &error);
        status = *measured != NULL ? TOOL_OK : tool_status(error.code, &error);
    }
    actl_sim_destroy(sim);
    return status;
}

static int measure_and_show(tool_batch *batch, const options *given) {
    move_table table = {.name = batch->operands[0], .against_name = given->against};
    actl_measurements *moves = NULL;
    actl_measurements *against = NULL;
    int status = measure(batch, table.name, given->svg, &moves);
    if (status == TOOL_OK && given->against != NULL) {
        batch->desc.flag_count++; // See `run`.
        status = measure(batch, given->against, given->svg, &against);
    }
    if (status == TOOL_OK && moves != NULL) {
        pair_moves(&table, moves, against);
        if (given->svg != NULL) {
            status = tool_write_file(given->svg, measure_write_svg, &table);
        }
        if (status == TOOL_OK) {
            (given->json ? print_json : print_table)(&table);
        }
    }
    actl_measurements_destroy(moves);
    actl_measurements_destroy(against);
    return status;
}

static int run(const tool_command *command, int count, const char *const *arguments) {
    static const char *const refused[] = {"--moveset", "--input",  "--ticks", "--save",  "--load",
                                          "--spawn",   "--script", "--start", "--crowd", NULL};
    options given = {0};
    const char *ignored = NULL;
    // The last flag is for the run of --against alone, which it keeps from seeing any --set.
    const actl_flag flags[] = {{.name = "--against", .value = &given.against},
                               {.name = "--svg", .value = &given.svg},
                               {.name = "--json", .given = &given.json},
                               {.name = "--set", .value = &ignored}};
    actl_error error;
    actl_level *floor = actl_measurement_level_create(NULL, &error);
    if (floor == NULL) {
        return tool_status(error.code, &error);
    }
    const actl_sim_desc desc = {.arguments = arguments,
                                .argument_count = (size_t)count,
                                .flags = flags,
                                .flag_count = ACTLI_COUNT(flags) - 1,
                                .stage = &(actl_stage_desc){.level = floor}};
    tool_batch batch = {0};
    int status = tool_batch_read(&batch, command, desc, refused);
    if (status == TOOL_OK && batch.operands[1] != NULL) {
        status = tool_usage(command, "unexpected argument '%s'; --against names a second moveset",
                            batch.operands[1]);
    }
    status = status == TOOL_OK ? measure_and_show(&batch, &given) : status;
    actli_arena_release(&batch.arena);
    actl_level_destroy(floor);
    return status;
}

const tool_command measure_command = {
    .name = "measure",
    .usage = "MOVESET [--against MOVESET] [--json] [--svg FILE] [--set PARAM=VALUE]...",
    .summary = "Gives the height, distance and time of each move that buttons can start",
    .help = "A MOVESET is hero, basic, precision, or an .actl file. Each move is played on level\n"
            "ground, from a full run if it can be, with its buttons held, until it has ended and\n"
            "the body has landed. Lengths are in metres, and a tile is a metre.\n\n"
            "  --against MOVESET    also show what has changed since that one\n"
            "  --json               print JSON\n"
            "  --svg FILE           draw each move's arc on a grid of tiles\n"
            "  --set PARAM=VALUE    change a parameter of the first moveset; may be repeated\n"
            "  --physics, --body and --game are as for sim.\n"
            "\n"
            "Buttons are tried from a full run, with the run button if there is one, and from a\n"
            "standstill. They are held, released, and pressed during each move that was found,\n"
            "and tried with full resources. A move that starts in the air counts from the\n"
            "take-off. A negative distance is backward.\n"
            "\n"
            "The JSON is "
            "{\"moves\":[{\"action\":\"jump\",\"height\":3.86,\"distance\":7.2,\"ticks\":54}]}.\n"
            "Each move also has its input, and its old figures in against. The list removed has\n"
            "the moves that are gone, and left_out the AdhocActions that could not be measured.\n",
    .run = run,
};

// The three ways in which `actionctl audit` shows an audit.
#ifndef TOOL_AUDIT_REPORT_H
#define TOOL_AUDIT_REPORT_H

#include <actionctl/audit.h>
#include <stdio.h>

typedef struct audit_report {
    const actl_audit *audit;
    const actl_level *level;
    uint32_t first_tick; ///< The stage's, when the audit began.
    uint64_t budget;
    bool wrote_ways;
} audit_report;

static inline bool audit_is_fault(const actl_finding *finding) {
    return finding->kind == ACTL_FINDING_TRAP || finding->way < 0;
}

/// The middle of the bottom of what was found.
static inline actl_vec2 audit_place_of(const actl_finding *finding) {
    return (actl_vec2){(finding->bounds.min.x + finding->bounds.max.x) / 2, finding->bounds.min.y};
}

void audit_print_text(const audit_report *report);
void audit_print_json(const audit_report *report);

/// A tool_print_fn for an audit_report.
void audit_write_svg(FILE *file, const void *subject);

#endif

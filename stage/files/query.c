// Asking what a path leads to, and what a folder holds.
#include <errno.h>
#include <string.h>

#include "os.h"

actl_file_type actl_file_type_of(const char *path) {
    return path != NULL ? actli_path_status(path).type : ACTL_FILE_MISSING;
}

typedef struct visitor {
    actl_file_name_fn *visit;
    void *user;
} visitor;

static void visit_unless_hidden(const char *name, void *user) {
    const visitor *caller = user;
    if (name[0] != '.') {
        caller->visit(name, caller->user);
    }
}

actl_result actl_file_list(const char *folder, actl_file_name_fn *visit, void *user,
                           actl_error *error) {
    if (folder == NULL || visit == NULL) {
        return actli_fail(error, ACTL_ERROR_ARGUMENT, "the folder or the function is NULL");
    }
    visitor caller = {visit, user};
    if (!actli_list_folder(folder[0] != '\0' ? folder : ".", visit_unless_hidden, &caller)) {
        return actli_fail_at(error, ACTL_ERROR_FILE, folder, 0, 0, "cannot read the folder: %s",
                             strerror(errno));
    }
    return ACTL_OK;
}

// Makes the tool read and print on Windows the same bytes as elsewhere: UTF-8, with bare line
// feeds.
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "tool.h"

double tool_seconds(void) {
    return (double)GetTickCount64() / 1000;
}

// The tmpfile of msvcrt.dll writes to the root of the drive, which only an administrator may do.
FILE *tool_open_temporary(void) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    if (GetTempPathW(MAX_PATH + 1, folder) == 0 || GetTempFileNameW(folder, L"act", 0, path) == 0) {
        errno = EACCES;
        return NULL;
    }
    return _wfopen(path, L"w+bD"); // With D, closing the file deletes it.
}

/// An argument as UTF-8, or NULL. The path of an existing file gets forward slashes, so that a
/// recording that names it plays on any system.
static const char *convert_argument(actli_arena *arena, const wchar_t *wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = actli_arena_allocate(arena, (size_t)size + 1, 1);
    if (text == NULL) {
        return NULL;
    }
    (void)WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    if (strchr(text, '\\') != NULL && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES) {
        for (char *slash = text; (slash = strchr(slash, '\\')) != NULL;) {
            *slash = '/';
        }
    }
    return text;
}

// The arguments of a plain main would lose every character that the user's code page lacks.
int wmain(int argc, wchar_t **argv);
int wmain(int argc, wchar_t **argv) {
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    actli_arena arena = {0};
    const char **arguments = actli_arena_allocate(&arena, (size_t)argc + 1, sizeof *arguments);
    for (int i = 0; arguments != NULL && i < argc; i++) {
        arguments[i] = convert_argument(&arena, argv[i]);
    }
    // The console outlives the program, so its code page is put back.
    const UINT code_page = GetConsoleOutputCP();
    (void)SetConsoleOutputCP(CP_UTF8);
    const int status = arena.failed ? tool_fail(NULL, "out of memory") : tool_main(argc, arguments);
    (void)fflush(stderr);
    (void)SetConsoleOutputCP(code_page);
    actli_arena_release(&arena);
    return status;
}

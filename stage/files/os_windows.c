#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <sys/stat.h>
#include <windows.h>

enum { MAY_WRITE = 2 };

typedef struct wide_path {
    wchar_t text[ACTLI_PATH_SIZE];
} wide_path;

/// A path that cannot be converted becomes the empty one, which every call refuses.
static wide_path widen(const char *path) {
    wide_path wide;
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, ACTLI_PATH_SIZE) ==
        0) {
        wide.text[0] = L'\0';
    }
    return wide;
}

/// Opens a file or a folder only to ask about it.
static HANDLE open_to_query(const char *path) {
    return CreateFileW(widen(path).text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static actli_file_status status_from(HANDLE handle) {
    const DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
        return (actli_file_status){.type = ACTL_FILE_STREAM};
    }
    BY_HANDLE_FILE_INFORMATION info;
    if (!GetFileInformationByHandle(handle, &info)) {
        return (actli_file_status){.type = ACTL_FILE_SPECIAL};
    }
    const bool is_folder = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return (actli_file_status){is_folder ? ACTL_FILE_SPECIAL : ACTL_FILE_REGULAR,
                               info.dwVolumeSerialNumber,
                               (uint64_t)info.nFileIndexHigh << 32U | info.nFileIndexLow,
                               (uint64_t)info.nFileSizeHigh << 32U | info.nFileSizeLow};
}

actli_file_status actli_path_status(const char *path) {
    HANDLE handle = open_to_query(path);
    if (handle == INVALID_HANDLE_VALUE) {
        return (actli_file_status){0};
    }
    const actli_file_status status = status_from(handle);
    (void)CloseHandle(handle);
    return status;
}

actli_file_status actli_stream_status(FILE *stream) {
    return status_from((HANDLE)_get_osfhandle(_fileno(stream)));
}

bool actli_may_write(const char *path) {
    return _waccess(widen(path).text, MAY_WRITE) == 0;
}

bool actl_file_real_path(const char *path, char *buffer, size_t capacity) {
    HANDLE handle = path != NULL && buffer != NULL ? open_to_query(path) : INVALID_HANDLE_VALUE;
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    wide_path real;
    const DWORD length = GetFinalPathNameByHandleW(handle, real.text, ACTLI_PATH_SIZE, 0);
    (void)CloseHandle(handle);
    const int room = capacity < ACTLI_PATH_SIZE ? (int)capacity : ACTLI_PATH_SIZE;
    return length > 0 && length < ACTLI_PATH_SIZE && room > 0 &&
           WideCharToMultiByte(CP_UTF8, 0, real.text, -1, buffer, room, NULL, NULL) > 0;
}

bool actli_follow_links(const char *path, char target[ACTLI_PATH_SIZE]) {
    errno = ENAMETOOLONG;
    return actl_file_real_path(path, target, ACTLI_PATH_SIZE) ||
           snprintf(target, ACTLI_PATH_SIZE, "%s", path) < ACTLI_PATH_SIZE;
}

FILE *actli_open_to_read(const char *path) {
    return _wfopen(widen(path).text, L"rb");
}

FILE *actli_open_to_write(const char *path) {
    return _wfopen(widen(path).text, L"wb");
}

// A new file takes the permissions of its folder.
FILE *actli_create_file(const char *path, const char *model) {
    (void)model;
    const int handle =
        _wopen(widen(path).text, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    FILE *file = handle >= 0 ? _fdopen(handle, "wb") : NULL;
    if (file == NULL && handle >= 0) {
        (void)_close(handle);
    }
    return file;
}

bool actli_sync_file(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool actli_rename_file(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExW(widen(from).text, widen(to).text,
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}

void actli_remove_file(const char *path) {
    (void)_wremove(widen(path).text);
}

long actli_process_id(void) {
    return _getpid();
}

void *actli_open_library(const char *path, char cause[ACTLI_CAUSE_SIZE]) {
    // The libraries that it needs are looked for beside it first.
    HMODULE library = LoadLibraryExW(widen(path).text, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (library == NULL) {
        (void)snprintf(cause, ACTLI_CAUSE_SIZE,
                       "it is no DLL for this machine, or needs one that is missing (error %lu)",
                       GetLastError());
    }
    return library;
}

const void *actli_library_symbol(void *library, const char *name) {
    return (const void *)(uintptr_t)GetProcAddress(library, name);
}

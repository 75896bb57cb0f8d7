#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <process.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

enum { MAY_WRITE = 2, UTF8_BYTES_A_UNIT = 3 };

/// Opens a file or a folder only to ask about it.
static HANDLE open_to_query(const char *path) {
    wchar_t wide[ACTLI_PATH_SIZE];
    if (!actli_widen_path(path, wide)) {
        return INVALID_HANDLE_VALUE;
    }
    return CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/// Sets errno from the error of the last call to Windows, and returns false.
static bool fail_with_last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        errno = ENOENT;
        break;
    case ERROR_DIRECTORY:
        errno = ENOTDIR;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EIO;
    }
    return false;
}

/// Converts a name to UTF-8. False if it does not fit.
static bool narrow(const wchar_t *wide, char *buffer, size_t capacity) {
    const int room = capacity < INT_MAX ? (int)capacity : INT_MAX;
    return room > 0 && WideCharToMultiByte(CP_UTF8, 0, wide, -1, buffer, room, NULL, NULL) > 0;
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
    wchar_t wide[ACTLI_PATH_SIZE];
    return actli_widen_path(path, wide) && _waccess(wide, MAY_WRITE) == 0;
}

/// Windows gives "\\?\C:\game" or "\\?\UNC\server\game", in which ".." and "/" have no meaning.
/// These become "C:/game" and "//server/game".
static const wchar_t *to_ordinary_path(wchar_t *path) {
    for (wchar_t *at = path; *at != L'\0'; at++) {
        *at = *at == L'\\' ? L'/' : *at;
    }
    if (wcsncmp(path, L"//?/UNC/", wcslen(L"//?/UNC/")) == 0) {
        path += wcslen(L"//?/UN");
        *path = L'/';
        return path;
    }
    return path + wcslen(L"//?/");
}

bool actl_file_real_path(const char *path, char *buffer, size_t capacity) {
    HANDLE handle = path != NULL && buffer != NULL ? open_to_query(path) : INVALID_HANDLE_VALUE;
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    wchar_t real[ACTLI_PATH_SIZE];
    const DWORD length = GetFinalPathNameByHandleW(handle, real, ACTLI_PATH_SIZE, VOLUME_NAME_DOS);
    (void)CloseHandle(handle);
    return length > 0 && length < ACTLI_PATH_SIZE &&
           narrow(to_ordinary_path(real), buffer, capacity);
}

bool actli_follow_links(const char *path, char target[ACTLI_PATH_SIZE]) {
    errno = ENAMETOOLONG;
    return actl_file_real_path(path, target, ACTLI_PATH_SIZE) ||
           snprintf(target, ACTLI_PATH_SIZE, "%s", path) < ACTLI_PATH_SIZE;
}

bool actli_list_folder(const char *path, actl_file_name_fn *visit, void *user) {
    wchar_t pattern[ACTLI_PATH_SIZE + 2];
    if (!actli_widen_path(path, pattern)) {
        return false;
    }
    // A bare drive, such as "C:", means the working folder on that drive.
    const wchar_t last = pattern[wcslen(pattern) - 1];
    wcscat(pattern, last == L'\\' || last == L':' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        // The root of an empty drive has not even a ".".
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_with_last_error();
    }
    do {
        char name[MAX_PATH * UTF8_BYTES_A_UNIT];
        if (narrow(entry.cFileName, name, sizeof name)) {
            visit(name, user);
        }
    } while (FindNextFileW(listing, &entry));
    const bool whole = GetLastError() == ERROR_NO_MORE_FILES || fail_with_last_error();
    (void)FindClose(listing);
    return whole;
}

FILE *actli_open_to_write(const char *path) {
    wchar_t wide[ACTLI_PATH_SIZE];
    return actli_widen_path(path, wide) ? _wfopen(wide, L"wb") : NULL;
}

// A new file takes the permissions of its folder.
FILE *actli_create_file(const char *path, const char *model) {
    (void)model;
    wchar_t wide[ACTLI_PATH_SIZE];
    if (!actli_widen_path(path, wide)) {
        return NULL;
    }
    const int handle =
        _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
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
    wchar_t wide_from[ACTLI_PATH_SIZE];
    wchar_t wide_to[ACTLI_PATH_SIZE];
    return actli_widen_path(from, wide_from) && actli_widen_path(to, wide_to) &&
           (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
            fail_with_last_error());
}

void actli_remove_file(const char *path) {
    wchar_t wide[ACTLI_PATH_SIZE];
    (void)(actli_widen_path(path, wide) && DeleteFileW(wide));
}

long actli_process_id(void) {
    return _getpid();
}

void *actli_open_library(const char *path, char cause[ACTLI_CAUSE_SIZE]) {
    // The libraries that it needs are looked for beside it first.
    wchar_t wide[ACTLI_PATH_SIZE];
    HMODULE library = actli_widen_path(path, wide)
                          ? LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
                          : NULL;
    if (library == NULL) {
        (void)snprintf(cause, ACTLI_CAUSE_SIZE,
                       "it is no DLL for this machine, or needs one that is missing (error %lu)",
                       (unsigned long)GetLastError());
    }
    return library;
}

const void *actli_library_symbol(void *library, const char *name) {
    return (const void *)(uintptr_t)GetProcAddress(library, name);
}

/* hold FILE MILLISECONDS PROGRAM ARGUMENT...
   Runs a program while keeping a file open for at most that long, as a virus scanner might. */
#include <process.h>
#include <stdlib.h>
#include <windows.h>

int main(int count, char **words) {
    if (count < 4) return 2;
    HANDLE file = CreateFileA(words[1], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    intptr_t program = _spawnv(_P_NOWAIT, words[3], (const char *const *)words + 3);
    if (file == INVALID_HANDLE_VALUE || program == -1) return 2;
    WaitForSingleObject((HANDLE)program, atoi(words[2]));
    CloseHandle(file);
    int status = 2;
    _cwait(&status, program, 0);
    return status;
}

/* Prints the whole seconds since the last input, which Windows' lock counts from. */
#include <stdio.h>
#include <windows.h>

int main(void) {
    LASTINPUTINFO last = {sizeof last, 0};
    GetLastInputInfo(&last);
    printf("%lu", (GetTickCount() - last.dwTime) / 1000);
    return 0;
}

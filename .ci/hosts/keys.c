/* Starts a saver, and fails if any key is pressed in its name: a false key restarts Windows' lock
   timer. The timer itself cannot be read here, as under Wine any new window restarts it. */
#include <windows.h>

static int keys;

static LRESULT CALLBACK count_key(int code, WPARAM message, LPARAM details) {
    keys++;
    return CallNextHookEx(NULL, code, message, details);
}

static void watch(DWORD milliseconds) {
    DWORD start = GetTickCount();
    MSG message;
    while (GetTickCount() - start < milliseconds) {
        PeekMessage(&message, NULL, 0, 0, PM_REMOVE);
        Sleep(1);
    }
}

int main(int count, char **arguments) {
    STARTUPINFO startup = {sizeof startup};
    PROCESS_INFORMATION saver;
    char command[] = "saver /S";
    SetWindowsHookEx(WH_KEYBOARD_LL, count_key, GetModuleHandle(NULL), 0);
    if (count != 2 || !CreateProcess(arguments[1], command, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &saver))
        return 2;
    watch(6000);
    int false_keys = keys;
    TerminateProcess(saver.hProcess, 0);

    /* One key of our own shows that the hook would have seen one. */
    keybd_event(VK_SHIFT, 0, KEYEVENTF_KEYUP, 0);
    watch(200);
    return false_keys != 0 || keys == 0;
}

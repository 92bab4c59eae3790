/* Stands in front of SDL 1.2 so that an unmodified M.U.G.E.N can be driven tick by tick.
 * M.U.G.E.N polls for events once a tick: each poll runs the callback of trace.lua or screens.lua,
 * then delivers the key changes that the callback asked for. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* Leading fields of Lua 5.1's structures; the executable exports no Lua API. */
typedef struct { union { void *object; double number; } value; int type, padding; } Value;
typedef struct { void *next; unsigned char header[4]; Value *top, *base; } Lua;
typedef struct { void *next; unsigned char header[4]; void *gc, *env; int (*call)(Lua *); } Builtin;

typedef struct {
    unsigned char type, device, pressed;
    struct { unsigned char scancode; int sym, modifiers; unsigned short unicode; } key;
} KeyEvent;

typedef struct {
    int rate;
    unsigned short format, channels_and_silence, frames;
    unsigned size;
    void (*mix)(void *user, void *samples, int size);
    void *user;
} AudioSpec;

enum { LUA_NUMBER = 3 };
enum { KEY_DOWN = 2, KEY_UP = 3, KEY_COUNT = 24 };
enum { TICK_FRAMES = 735, BLOCK_FRAMES = 147 };
static const char KEYS[] = "abcdefghijklmnopqrstuv\033\r";

static int (*lua_pcall)(Lua *);
static Lua *thread;
static Value callback;
static unsigned wanted, held;
static int polling, shot = -1;

static void *sdl(const char *name) {
    static HMODULE library;
    if (!library) library = LoadLibraryA("SDL_real.dll");
    return (void *)GetProcAddress(library, name);
}

/* Lua: on_tick(pcall, coroutine.create(callback)) */
int on_tick(Lua *lua) {
    lua_pcall = ((Builtin *)lua->base[0].value.object)->call;
    thread = lua->base[1].value.object;
    callback = thread->base[0];
    return 0;
}

/* Lua: hold(mask). Bit n is KEYS[n]: the letters that game.py binds the players to, then Esc and Enter. */
int hold(Lua *lua) {
    wanted = (unsigned)lua->base[0].value.number;
    return 0;
}

/* Lua: shoot(tick). Saves the next frame drawn, unless called again first. -1 saves none. */
int shoot(Lua *lua) {
    shot = (int)lua->base[0].value.number;
    return 0;
}

/* Lua's own mugen.random would disturb the random generator, so its state is read where it lies: at whichever copy of
 * the match's seed goes on to hold a later number of the seed's sequence. */
enum { MOST_COPIES = 256, MOST_DRAWS = 10000, LOWEST_ADDRESS = 0x10000 };
static unsigned *copies[MOST_COPIES], seed, copy_count;

/* Lua: find_generator(seed), before the match has drawn. */
int find_generator(Lua *lua) {
    MEMORY_BASIC_INFORMATION region;
    seed = (unsigned)lua->base[0].value.number;
    copy_count = 0;
    for (unsigned *word = (unsigned *)LOWEST_ADDRESS; VirtualQuery(word, &region, sizeof region);) {
        unsigned *end = (unsigned *)((char *)region.BaseAddress + region.RegionSize);
        for (; region.State == MEM_COMMIT && region.Protect == PAGE_READWRITE && word < end; word++)
            if (*word == seed && copy_count < MOST_COPIES) copies[copy_count++] = word;
        word = end;
    }
    return 0;
}

static int follows_seed(unsigned number) {
    unsigned long long state = seed;
    for (int draws = 0; draws < MOST_DRAWS; draws++)
        if ((state = state * 16807 % 2147483647) == number) return 1;
    return 0;
}

/* Lua: generator(). Returns its state. */
int generator(Lua *lua) {
    static unsigned *found;
    for (unsigned n = 0; n < copy_count && !found; n++) {
        if (!IsBadReadPtr(copies[n], sizeof seed) && *copies[n] == seed) continue;
        if (!IsBadReadPtr(copies[n], sizeof seed) && follows_seed(*copies[n])) found = copies[n];
        copies[n--] = copies[--copy_count];
    }
    *lua->top++ = (Value){.value.number = found ? *found : seed, .type = LUA_NUMBER};
    return 1;
}

int SDL_PollEvent(KeyEvent *event) {
    if (!polling) {
        char ignored[64];
        while (((int (*)(void *))sdl("SDL_PollEvent"))(ignored)) {}
        if (thread) {
            thread->base[0] = callback;
            thread->top = thread->base + 1;
            lua_pcall(thread);
        }
    }
    for (int key = 0; key < KEY_COUNT; key++) {
        if (!((wanted ^ held) >> key & 1)) continue;
        held ^= 1u << key;
        memset(event, 0, sizeof *event);
        event->pressed = held >> key & 1;
        event->type = event->pressed ? KEY_DOWN : KEY_UP;
        event->key.sym = KEYS[key];
        return polling = 1;
    }
    return polling = 0;
}

/* Nobody watches the window, so a finished frame is only ever saved, never shown. */
void SDL_UpdateRect(void *screen, int x, int y, unsigned width, unsigned height) {
    if (shot < 0) return;
    char name[32];
    sprintf(name, "shot-%d.bmp", shot);
    void *file = ((void *(*)(const char *, const char *))sdl("SDL_RWFromFile"))(name, "wb");
    ((int (*)(void *, void *, int))sdl("SDL_SaveBMP_RW"))(screen, file, 1);
    shot = -1;
}

static AudioSpec audio;

static void mix_nothing(void *user, void *samples, int size) {}

/* Keeps M.U.G.E.N's mixer from SDL's audio thread, so that only save_sound runs it. */
int SDL_OpenAudio(AudioSpec *desired, AudioSpec *obtained) {
    audio = *desired;
    desired->mix = mix_nothing;
    desired->frames = BLOCK_FRAMES;
    return ((int (*)(AudioSpec *, AudioSpec *))sdl("SDL_OpenAudio"))(desired, obtained);
}

/* Lua: save_sound(). Mixes one tick of 44,100 Hz 16-bit stereo, if sound is on, and adds it to sound.raw. */
int save_sound(Lua *lua) {
    if (!audio.mix) return 0;
    FILE *file = fopen("sound.raw", "ab");
    for (int mixed = 0; mixed < TICK_FRAMES; mixed += BLOCK_FRAMES) {
        short samples[BLOCK_FRAMES * 2] = {0};
        Sleep(4); /* Music comes from another thread, which works only a few blocks ahead. */
        audio.mix(audio.user, samples, sizeof samples);
        fwrite(samples, sizeof samples, 1, file);
    }
    fclose(file);
    return 0;
}

static BOOL CALLBACK save_text(HWND control, LPARAM file) {
    static char text[8192];
    if (GetWindowTextA(control, text, sizeof text) > 8) fprintf((FILE *)file, "%s\n", text);
    return TRUE;
}

/* M.U.G.E.N explains a failure only in a dialog: save its text and leave. */
static LRESULT CALLBACK save_error(int code, WPARAM sender, LPARAM details) {
    CWPRETSTRUCT *message = (CWPRETSTRUCT *)details;
    if (code == HC_ACTION && message->message == WM_INITDIALOG) {
        FILE *file = fopen("error.txt", "wb");
        EnumChildWindows(message->hwnd, save_text, (LPARAM)file);
        fclose(file);
        ExitProcess(1);
    }
    return CallNextHookEx(NULL, code, sender, details);
}

/* A clock that moves only while M.U.G.E.N waits, so it is never late and never skips a frame. */
static LONGLONG microseconds;
static DWORD WINAPI clock_milliseconds(void) { return ++microseconds * 0.001; }
static BOOL WINAPI clock_counter(LONGLONG *count) { return *count = ++microseconds, TRUE; }
static BOOL WINAPI clock_frequency(LONGLONG *rate) { return *rate = 1000000, TRUE; }
static void WINAPI clock_sleep(DWORD milliseconds) { microseconds += 1000 * milliseconds + 100; }

/* Points one of the executable's imports elsewhere, in memory. */
static void replace_import(const char *library, const char *name, void *replacement) {
    char *image = (char *)GetModuleHandleA(NULL);
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(image + ((IMAGE_DOS_HEADER *)image)->e_lfanew);
    IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
    void **imports = (void **)(image + table.VirtualAddress);
    void *original = (void *)GetProcAddress(GetModuleHandleA(library), name);
    DWORD protection;
    VirtualProtect(imports, table.Size, PAGE_READWRITE, &protection);
    for (unsigned n = 0; n < table.Size / sizeof *imports; n++)
        if (imports[n] == original) imports[n] = replacement;
    VirtualProtect(imports, table.Size, protection, &protection);
}

static void replace_clock(void) {
    replace_import("winmm.dll", "timeGetTime", clock_milliseconds);
    replace_import("kernel32.dll", "QueryPerformanceCounter", clock_counter);
    replace_import("kernel32.dll", "QueryPerformanceFrequency", clock_frequency);
    replace_import("kernel32.dll", "Sleep", clock_sleep);
}

BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, void *unused) {
    if (reason != DLL_PROCESS_ATTACH) return TRUE;
    SetWindowsHookExA(WH_CALLWNDPROCRET, save_error, NULL, GetCurrentThreadId());
    if (getenv("STEADY_CLOCK")) replace_clock();
    return TRUE;
}
